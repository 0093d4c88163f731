#pragma once

#include "importers/importer.hpp"

namespace pmudb::importers {

inline constexpr std::size_t kMaxPresetCpus = 2000;
/// Of the presets and their texts, as they are repeated for each CPU that they are for.
inline constexpr std::size_t kMaxPresetBytes = std::size_t{32} << 20;

/// Reads PAPI's papi_events.csv, and files of user-defined events in its form. Each CPU name gives a PMU
/// whose metrics are the presets; a name that is libpfm's binds it to that PMU's CPUs.
[[nodiscard]] Importer papi_importer();

}  // namespace pmudb::importers
