#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace pmudb::cli {

/// "-o, --output FILE".
[[nodiscard]] std::string synopsis_of(const Option& option);

/// What `pmudb --help` prints.
[[nodiscard]] std::string overview(const std::vector<Command>& commands);

/// What `pmudb COMMAND --help` prints.
[[nodiscard]] std::string help_for(const Command& command);

}  // namespace pmudb::cli
