#include "pmudb/version.hpp"

namespace pmudb {

std::string_view version() { return PMUDB_VERSION; }

}  // namespace pmudb
