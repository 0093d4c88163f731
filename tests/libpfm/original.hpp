#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pmudb/encoding.hpp"

/// The system's libpfm, with every PMU that it was built with switched on.
namespace pmudb::test::original {

struct Event {
  std::string pmu;
  std::string name;
  std::vector<std::string> umasks;
};

struct Answer {
  std::vector<std::uint64_t> codes;
  std::string with_defaults;  ///< The string as libpfm writes it out, less its modifiers.
};

/// The events of its x86 PMUs; none on another architecture.
[[nodiscard]] std::vector<Event> x86_events();

/// Empty if libpfm refuses the string.
[[nodiscard]] std::optional<Answer> encode(const std::string& text);
/// Its type and configs. Empty if libpfm refuses the string, as it does for a device that sysfs lacks.
[[nodiscard]] std::optional<PerfAttr> encode_attr(const std::string& text);

}  // namespace pmudb::test::original
