#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers::libpfm {

/// Reads libpfm4's source tree, or event headers that come without it.
[[nodiscard]] Importer importer();

}  // namespace pmudb::importers::libpfm
