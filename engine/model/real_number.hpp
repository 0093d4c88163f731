#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace pmudb {

/// Reads all of `text` as a finite decimal number, such as "2.5e9", in any locale.
[[nodiscard]] inline std::optional<double> parse_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole = error == std::errc() && end == text.data() + text.size();
  return is_whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace pmudb
