#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers::perf {

/// Any JSON that may be perf's passes, so the importers of other JSON formats are asked first.
[[nodiscard]] bool recognises(const SourceTree& tree);

/// Reads perf's pmu-events: a tree with mapfiles, or files of one CPU.
[[nodiscard]] Source read(SourceTree& tree, const ReadOptions& options);

}  // namespace pmudb::importers::perf
