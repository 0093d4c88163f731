#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pmudb/encoding.hpp"

// Fixed and free-running counters have no event select. Linux gives them made-up codes, and the files others.

namespace pmudb::importers::json {

inline constexpr std::uint64_t kUncoreFixedCode = 0xff;

/// Reads a `Counter`: "0,1,2", "Fixed counter 1" or "FIXED". Empty if it is none of these.
[[nodiscard]] std::optional<CounterMask> parse_counters(std::string_view text);

struct Selection {
  std::uint64_t code = 0;
  std::uint64_t umask = 0;
  CounterMask counters = 0;
};

/// For an event of an Intel core's fixed counter, the code that Linux takes and the counter's number from 0.
/// Any other event is left as `stated`.
[[nodiscard]] Selection with_core_fixed_counter(std::string_view name, const Selection& stated);

struct FreeRunningCounter {
  std::string device;
  std::uint64_t umask = 0;  ///< 0 if the name does not tell.
};

/// Where Linux has the counter that Intel lists by `name` under the unit of `device`.
[[nodiscard]] FreeRunningCounter free_running_counter(std::string_view name, std::string_view device);

}  // namespace pmudb::importers::json
