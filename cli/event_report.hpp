#pragma once

#include <string>

#include "cli/table.hpp"
#include "engine/api/showing.hpp"

// What `pmudb show` prints.
namespace pmudb::cli {

void print_event(const api::Shown& shown);

/// One line.
[[nodiscard]] std::string event_json(const std::string& input, const api::Shown& shown);

/// A line for each source's event and for each of its umasks.
[[nodiscard]] std::string event_csv(const api::Shown& shown, bool with_header);

}  // namespace pmudb::cli
