#pragma once

#include <string>

#include "engine/model/source.hpp"
#include "importers/source_tree.hpp"

namespace pmudb::importers::libpfm {

/// Reads the PMUs that the C files of libpfm's `lib` folder describe, in the order of libpfm's own list, and
/// then the Itanium tables. `lib` is empty or ends in '/'. A C file that cannot be read is noted as an issue.
[[nodiscard]] Source read_tree(SourceTree& tree, const std::string& lib);

}  // namespace pmudb::importers::libpfm
