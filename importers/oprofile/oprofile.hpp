#pragma once

#include <cstddef>

#include "importers/importer.hpp"

namespace pmudb::importers::oprofile {

/// OProfile's own tree nests includes 2 deep, holds 13,000 events, and joins at most 3 tables of at most 30
/// masks.
inline constexpr std::size_t kMaxIncludeDepth = 16;
inline constexpr std::size_t kMaxRecords = 500'000;  ///< Events, masks and includes, counted at each use.
inline constexpr std::size_t kMaxMasksInTable = 1024;

/// Reads a tree of ARCH/MODEL folders, each with `events` and `unit_masks`, or one such pair of any names.
[[nodiscard]] Importer importer();

}  // namespace pmudb::importers::oprofile
