#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/metrics/evaluate.hpp"

namespace pmudb::metrics {

/// What formulas ask about the machine: #SMT_on, #num_packages, strcmp_cpuid_str().
class Constants {
 public:
  /// Names meet ignoring case, and have no '#'.
  void set(std::string_view name, double value);
  /// Takes "NAME=VALUE", where "on" and "off" are 1 and 0. Throws Error (bad_value) for anything else.
  void assign(std::string_view assignment);
  void set_cpu_id(std::string id) { cpu_id_ = std::move(id); }

  [[nodiscard]] Figure get(std::string_view name) const;
  /// 1 if the CPU has this id, else 0. A MIDR also matches later revisions of its core.
  [[nodiscard]] Figure cpu_is(std::string_view id) const;

 private:
  std::map<std::string, double> values_;
  std::string cpu_id_;
};

}  // namespace pmudb::metrics
