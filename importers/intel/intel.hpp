#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers {

/// Reads Intel's perfmon files, as arrays or as objects with a Header: those that a mapfile names, or else
/// files of one CPU.
[[nodiscard]] Importer intel_importer();

}  // namespace pmudb::importers
