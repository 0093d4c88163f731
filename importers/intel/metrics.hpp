#pragma once

#include <vector>

#include "engine/model/source.hpp"
#include "importers/json/document.hpp"

namespace pmudb::importers {

/// Reads the "Metrics" of one of Intel's files. One that is malformed is left out, and noted in `issues`.
[[nodiscard]] std::vector<Metric> read_intel_metrics(const json::Document& document,
                                                     std::vector<ImportIssue>& issues);

}  // namespace pmudb::importers
