#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/source_tree.hpp"

namespace pmudb::importers {

inline constexpr std::size_t kMaxSavedEvents = 10'000;

/// What one event counted over a whole run.
struct SavedCount {
  std::string event;
  std::optional<double> value;
  std::string status;  ///< Why there is no value.
  std::string unit;    ///< If not empty, the value is in this unit, and no longer the bare count.
  unsigned boxes = 0;  ///< How many PMUs went into the sum; 0 if the file does not say.
};

struct SavedCounts {
  std::vector<SavedCount> counts;
  std::optional<double> elapsed_seconds;
};

/// Reads the report of `pmudb measure --format json` or of `perf stat -x,`. Intervals, CPUs and boxes are
/// summed. Throws Error (bad_input or limit), with the file and line, if it is malformed or holds several
/// runs.
[[nodiscard]] SavedCounts read_saved_counts(const TextFile& file);

}  // namespace pmudb::importers
