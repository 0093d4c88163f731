#pragma once

#include <string>
#include <string_view>

namespace pmudb::importers {

/// What one of PAPI's standard names stands for, which papi_events.csv does not say. Empty for other names.
[[nodiscard]] std::string meaning_of_preset(std::string_view name);

}  // namespace pmudb::importers
