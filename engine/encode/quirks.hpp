#pragma once

#include <string_view>

#include "engine/encode/compiled_event.hpp"

namespace pmudb::encode {

/// The rule that tables call by that name; null if there is none.
[[nodiscard]] Quirk find_quirk(std::string_view name);

}  // namespace pmudb::encode
