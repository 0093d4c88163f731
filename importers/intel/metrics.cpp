#include "importers/intel/metrics.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "engine/model/fail.hpp"
#include "engine/model/real_number.hpp"
#include "engine/model/text.hpp"
#include "importers/formula_text.hpp"
#include "importers/perf/metrics.hpp"

namespace pmudb::importers {
namespace {

using Respelling = std::pair<std::string_view, std::string_view>;
using FormulaWords = std::map<std::string, std::string, std::less<>>;

/// Intel's names for what the kernel provides.
constexpr std::array<Respelling, 10> kKernelEvents{{
    {"PERF_METRICS.RETIRING", "topdown-retiring"},
    {"PERF_METRICS.BAD_SPECULATION", "topdown-bad-spec"},
    {"PERF_METRICS.FRONTEND_BOUND", "topdown-fe-bound"},
    {"PERF_METRICS.BACKEND_BOUND", "topdown-be-bound"},
    {"PERF_METRICS.HEAVY_OPERATIONS", "topdown-heavy-ops"},
    {"PERF_METRICS.BRANCH_MISPREDICTS", "topdown-br-mispredict"},
    {"PERF_METRICS.FETCH_LATENCY", "topdown-fetch-lat"},
    {"PERF_METRICS.MEMORY_BOUND", "topdown-mem-bound"},
    {"TOPDOWN.SLOTS:perf_metrics", "TOPDOWN.SLOTS"},
    {"TSC", "msr/tsc/"},
}};

constexpr std::array<Respelling, 8> kIntelConstants{{
    {"HYPERTHREADING_ON", "#SMT_on"},
    {"THREADS_PER_CORE", "(#num_cpus_online / #num_cores)"},
    {"CORES_PER_SOCKET", "(#num_cores / #num_packages)"},
    {"SOCKET_COUNT", "#num_packages"},
    {"system.sockets[0].cpus.count * system.socket_count", "#num_cpus_online"},
    {"DURATIONTIMEINSECONDS", "duration_time"},
    {"DURATIONTIMEINMILLISECONDS", "(duration_time * 1000)"},
    {"#NA", "NaN"},
}};

/// What begins a suffix of an event, before its number, and the term that it is.
constexpr std::array<Respelling, 8> kSuffixTerms{{
    {"c", "cmask"},
    {"e", "edge"},
    {"i", "inv"},
    {"u", "umask"},
    {"opc=", "filter_opc"},
    {"tid=", "filter_tid"},
    {"ocr_msr_val=", "offcore_rsp"},
    {"filter1=", "config1"},
}};

std::string_view respelt(std::string_view name, std::span<const Respelling> spellings) {
  const auto found = std::ranges::find(spellings, name, &Respelling::first);
  return found == spellings.end() ? name : found->second;
}

/// "cmask=1" for "c1"; empty if the suffix is none of kSuffixTerms.
std::string term_of_suffix(std::string_view suffix, bool is_uncore) {
  for (const auto& [start, term] : kSuffixTerms) {
    const auto number = suffix.starts_with(start) ? parse_number(suffix.substr(start.size())) : std::nullopt;
    if (!number || (term == "config1" && *number >> 32 != 0)) {
      continue;
    }
    // The second filter register is the upper half of config1.
    const std::uint64_t value = term == "config1" ? *number << 32 : *number;
    return fmt::format("{}={}", is_uncore && term == "cmask" ? "thresh" : term,
                       value < 16 ? std::to_string(value) : hex(value));
  }
  return "";
}

/// UOPS_EXECUTED.CORE:c1:e1:SUP
std::string event_in_formula(std::string_view intel_name) {
  const std::vector<std::string_view> pieces = split(respelt(intel_name, kKernelEvents), ':');
  if (pieces.empty() || pieces.front().empty()) {
    fail(ErrorKind::bad_input, "an event has no name");
  }
  std::vector<std::string> terms;
  std::string levels;
  bool is_one_box = false;
  for (const std::string_view suffix : std::span(pieces).subspan(1)) {
    if (same_name(suffix, "SUP") || same_name(suffix, "USER")) {
      levels += same_name(suffix, "SUP") ? 'k' : 'u';
    } else if (suffix == "one_unit") {
      is_one_box = true;
    } else if (std::string term = term_of_suffix(suffix, intel_name.starts_with("UNC_")); !term.empty()) {
      terms.push_back(std::move(term));
    } else {
      return formula_name(intel_name);  // Such as :percore. The encoder will refuse it by name.
    }
  }
  std::string text(pieces.front());
  text += terms.empty() ? (levels.empty() ? "" : ":") : "/" + join(terms, ",") + "/";
  text = formula_name(text + levels);
  return is_one_box ? fmt::format("({0} / source_count({0}))", text) : text;
}

const std::vector<json::Value>& elements_of(const json::Value& object, std::string_view key) {
  static const std::vector<json::Value> none;
  const json::Value* list = object.find(key);
  return list == nullptr ? none : list->children;
}

std::string constant_in_formula(std::string_view name, const json::Value& object) {
  if (name == "CHAS_PER_SOCKET") {
    for (const json::Value& event : elements_of(object, "Events")) {
      const std::string_view text = event.text_of("Name");
      if (text.starts_with("UNC_C") && text.find("one_unit") == std::string_view::npos) {
        return fmt::format("source_count({})", event_in_formula(text));
      }
    }
  }
  const std::string_view known = respelt(name, kIntelConstants);
  return known != name || parse_real(name) ? std::string(known) : '#' + formula_name(name);
}

std::string translated(std::string_view formula, const FormulaWords& aliases, const json::Value& object) {
  return replace_words(formula, [&](std::string_view word) {
    if (const auto alias = aliases.find(word); alias != aliases.end()) {
      return alias->second;
    }
    // Some constants are used without being listed, and a number may go on after a sign: 1e-3.
    const bool is_syntax = word == "if" || word == "else" || word == "min" || word == "max" ||
                           word.find_first_of("0123456789.") == 0;
    return is_syntax ? std::string(word) : constant_in_formula(word, object);
  });
}

class IntelMetricReader {
 public:
  explicit IntelMetricReader(const std::vector<json::Value>& objects) {
    for (const json::Value& object : objects) {
      by_legacy_name_.emplace(object.text_of("LegacyName"), formula_name(object.text_of("MetricName")));
      parents_.insert(object.text_of("ParentCategory"));
    }
  }

  // {"MetricName": "IPC", "Formula": "a / b", "Events": [{"Name": "INST_RETIRED.ANY", "Alias": "a"}, ...]}
  [[nodiscard]] Metric read(const json::Value& object) const {
    FormulaWords aliases;
    for (const json::Value& event : elements_of(object, "Events")) {
      aliases.emplace(event.text_of("Alias"), event_in_formula(event.text_of("Name")));
    }
    for (const json::Value& constant : elements_of(object, "Constants")) {
      aliases.emplace(constant.text_of("Alias"), constant_in_formula(constant.text_of("Name"), object));
    }
    const std::string_view unit = object.text_of("UnitOfMeasure");
    Metric metric{.name = std::string(object.text_of("MetricName")),
                  .formula = translated(object.text_of("Formula"), aliases, object),
                  .threshold = threshold_of(object),
                  .description = std::string(object.text_of("BriefDescription")),
                  .groups = metric_groups_of(object),
                  .unit = std::string(unit == "percent" ? "%" : unit)};
    if (metric.name.empty()) {
      fail(ErrorKind::bad_input, "it has no MetricName");
    }
    // The tree is told by groups, as in perf's tables.
    const std::string_view parent = object.text_of("ParentCategory");
    if (!parent.empty()) {
      metric.groups.push_back(fmt::format("{}_group", parent));
    }
    const bool is_share_of_slots = object.text_of("CountDomain") == "Slots" && unit == "percent";
    if (!parent.empty() || parents_.contains(metric.name) || is_share_of_slots) {
      metric.groups.push_back(fmt::format("TopdownL{}", object.text_of("Level")));
    }
    return metric;
  }

 private:
  /// Empty if it compares a metric that the file lacks. One that lists no metrics compares its own.
  [[nodiscard]] std::string threshold_of(const json::Value& object) const {
    const json::Value* threshold = object.find("Threshold");
    if (threshold == nullptr) {
      return "";
    }
    FormulaWords aliases;
    for (const json::Value& compared : elements_of(*threshold, "ThresholdMetrics")) {
      const auto metric = by_legacy_name_.find(compared.text_of("Value"));
      if (metric == by_legacy_name_.end()) {
        return "";
      }
      aliases.emplace(compared.text_of("Alias"), metric->second);
    }
    if (aliases.empty()) {
      aliases.emplace("a", formula_name(object.text_of("MetricName")));
    }
    return translated(threshold->text_of("Formula"), aliases, object);
  }

  std::map<std::string_view, std::string> by_legacy_name_;
  std::set<std::string_view> parents_;
};

}  // namespace

std::vector<Metric> read_intel_metrics(const json::Document& document, std::vector<ImportIssue>& issues) {
  const std::vector<json::Value>& objects = elements_of(document.root(), "Metrics");
  const IntelMetricReader reader(objects);
  std::vector<Metric> metrics;
  for (const json::Value& object : objects) {
    try {
      metrics.push_back(reader.read(object));
      metrics.back().location = document.location_of(object);
    } catch (const Error& error) {
      issues.push_back(document.issue_at(object, fmt::format("metric {}: {}; the metric is left out",
                                                             object.text_of("MetricName"), error.what())));
    }
  }
  return metrics;
}

}  // namespace pmudb::importers
