#pragma once

#include <string_view>

#include "importers/source_tree.hpp"

namespace pmudb::importers::json {

/// Whether the text is lines of an event file with their numbers before them, as a code search shows them.
[[nodiscard]] bool is_listing(std::string_view text);

/// Throws Error (bad_input) if the file is such a listing. What it hides may change any event's bits.
void refuse_listing(const TextFile& file);

}  // namespace pmudb::importers::json
