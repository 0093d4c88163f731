#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers::intel {

[[nodiscard]] bool recognises(const SourceTree& tree);

/// Reads Intel's perfmon files, as arrays or as objects with a Header: those that a mapfile names, or else
/// files of one CPU.
[[nodiscard]] Source read(SourceTree& tree, const ReadOptions& options);

}  // namespace pmudb::importers::intel
