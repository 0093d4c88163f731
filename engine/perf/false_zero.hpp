#pragma once

#include <optional>

#include "engine/perf/diagnosis.hpp"

namespace pmudb::perf {

/// Some counters open, run, and can only ever read 0. If `count` is such a zero of `event`, says why.
[[nodiscard]] std::optional<Refusal> why_zero_is_false(Kernel& kernel, const Encoding& event,
                                                       const Count& count);

}  // namespace pmudb::perf
