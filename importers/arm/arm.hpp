#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers {

/// Reads Arm's JSON tables of PMU events, a file for each core.
[[nodiscard]] Importer arm_importer();

}  // namespace pmudb::importers
