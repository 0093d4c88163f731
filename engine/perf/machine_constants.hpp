#pragma once

#include <map>
#include <string>

namespace pmudb::perf {

/// What metrics ask of a machine (SMT_on, num_packages...), by the names that formulas use. What the tree at
/// `sysfs_root` does not tell is left out. An empty root stands for /sys, and lets the processor be asked
/// too.
[[nodiscard]] std::map<std::string, double> machine_constants(const std::string& sysfs_root);

}  // namespace pmudb::perf
