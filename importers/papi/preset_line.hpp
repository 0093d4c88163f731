#pragma once

#include <string_view>

#include "engine/model/metric.hpp"

namespace pmudb::importers {

inline constexpr std::size_t kMaxPresetEvents = 64;
inline constexpr std::size_t kMaxPresetLine = 8192;

/// Reads a line that begins with PRESET or EVENT. Throws Error (syntax or limit) if it is malformed.
[[nodiscard]] Metric read_preset(std::string_view line);

}  // namespace pmudb::importers
