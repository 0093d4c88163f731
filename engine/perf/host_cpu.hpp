#pragma once

#include <string>
#include <vector>

namespace pmudb::perf {

/// The id of this machine's CPU, as EventStore::find_cpu takes it. If the tree at `sysfs_root` ("/sys") has
/// Arm MIDRs, one for each type of core; else, on x86, what the CPUID instruction says. None if it cannot be
/// told.
[[nodiscard]] std::vector<std::string> host_cpu_ids(const std::string& sysfs_root);

/// The MIDR that the tree at `sysfs_root` has for the CPU of that number; "" if it has none.
[[nodiscard]] std::string midr_of(const std::string& sysfs_root, unsigned cpu);

}  // namespace pmudb::perf
