#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers::arm {

[[nodiscard]] bool recognises(const SourceTree& tree);

/// Reads Arm's pmu/*.json, a file for each core.
[[nodiscard]] Source read(SourceTree& tree, const ReadOptions& options);

}  // namespace pmudb::importers::arm
