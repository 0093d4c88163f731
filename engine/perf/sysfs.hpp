#pragma once

#include <memory>
#include <string>

#include "engine/model/kernel.hpp"

namespace pmudb::perf {

/// The kernel that the tree at `sysfs_root` describes; an empty root stands for /sys. Nothing is read until
/// it is asked for. Throws Error (bad_input) if a root is given and is no such tree.
[[nodiscard]] std::unique_ptr<Kernel> open_kernel(const std::string& sysfs_root);

}  // namespace pmudb::perf
