#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers {

/// Reads perf's pmu-events: a tree with mapfiles, or files of one CPU. It recognises any JSON that may be
/// perf's, so the importers of other JSON formats are asked first.
[[nodiscard]] Importer perf_importer();

}  // namespace pmudb::importers
