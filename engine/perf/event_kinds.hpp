#pragma once

#include <string>

#include "pmudb/encoding.hpp"

namespace pmudb::perf {

/// The kernel counts it without a PMU: a software event, a tracepoint or a breakpoint.
[[nodiscard]] bool is_software(const Encoding& event);

/// A watchpoint. It holds one of a few registers, which the kernel does not share out in turns.
[[nodiscard]] bool is_breakpoint(const Encoding& event);

/// One of the kernel's two clocks, which count kernel mode whatever they are told.
[[nodiscard]] bool is_clock(const Encoding& event);

/// It happens in kernel mode alone, so with that left out it reads 0.
[[nodiscard]] bool is_kernel_only(const Encoding& event);

/// An event string for the user-mode part of `name`.
[[nodiscard]] std::string user_mode_name(const std::string& name);

}  // namespace pmudb::perf
