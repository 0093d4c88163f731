#pragma once

#include "engine/model/metric.hpp"
#include "importers/json/document.hpp"

namespace pmudb::importers {

/// Reads an object of perf's JSON that has a MetricExpr. Throws Error (bad_input) if it is malformed.
[[nodiscard]] Metric read_perf_metric(const json::Value& object, Location location);

/// The names in an object's MetricGroup, which perf and Intel write alike.
[[nodiscard]] std::vector<std::string> metric_groups_of(const json::Value& object);

}  // namespace pmudb::importers
