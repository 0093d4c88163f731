#include "importers/perf/metrics.hpp"

#include <charconv>
#include <cmath>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb::importers {

std::vector<std::string> metric_groups_of(const json::Value& object) {
  std::vector<std::string> groups;
  for (const std::string_view group : split(object.text_of("MetricGroup"), ';')) {
    if (!group.empty()) {
      groups.emplace_back(group);
    }
  }
  return groups;
}

// {"MetricName": "ipc", "MetricExpr": "instructions / cycles", "MetricGroup": "Summary", "ScaleUnit":
// "1per_cycle"}
Metric read_perf_metric(const json::Value& object, Location location) {
  const auto either = [&](std::string_view key, std::string_view fallback) {
    return std::string(object.text_of(object.text_of(key).empty() ? fallback : key));
  };
  Metric metric{.name = either("MetricName", "EventName"),
                .formula = std::string(object.text_of("MetricExpr")),
                .threshold = std::string(object.text_of("MetricThreshold")),
                .description = either("BriefDescription", "PublicDescription"),
                .groups = metric_groups_of(object),
                .constraint = std::string(object.text_of("MetricConstraint")),
                .location = location};
  if (metric.name.empty()) {
    fail(ErrorKind::bad_input, "a metric has no MetricName");
  }
  if (const std::string_view text = object.text_of("ScaleUnit"); !text.empty()) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), metric.scale);
    if (error != std::errc() || !std::isfinite(metric.scale)) {
      fail(ErrorKind::bad_input, "metric {}: its ScaleUnit '{}' starts with no number", metric.name, text);
    }
    metric.unit = trim(text.substr(static_cast<std::size_t>(end - text.data())));
  }
  return metric;
}

}  // namespace pmudb::importers
