#include "pmudb/error.hpp"

namespace pmudb {

std::string_view to_string(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::syntax: return "syntax";
    case ErrorKind::unknown_cpu: return "unknown-cpu";
    case ErrorKind::unknown_source: return "unknown-source";
    case ErrorKind::unknown_pmu: return "unknown-pmu";
    case ErrorKind::unknown_event: return "unknown-event";
    case ErrorKind::unknown_attribute: return "unknown-attribute";
    case ErrorKind::unknown_metric: return "unknown-metric";
    case ErrorKind::missing_umask: return "missing-umask";
    case ErrorKind::missing_modifier: return "missing-modifier";
    case ErrorKind::bad_combination: return "bad-combination";
    case ErrorKind::bad_value: return "bad-value";
    case ErrorKind::conflicting_values: return "conflicting-values";
    case ErrorKind::not_encodable: return "not-encodable";
    case ErrorKind::limit: return "limit";
    case ErrorKind::bad_input: return "bad-input";
    case ErrorKind::bad_catalog: return "bad-catalog";
    case ErrorKind::system: break;
  }
  return "system";
}

}  // namespace pmudb
