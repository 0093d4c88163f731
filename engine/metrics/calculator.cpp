#include "engine/metrics/calculator.hpp"

#include <algorithm>

#include "engine/metrics/event_name.hpp"
#include "engine/model/fail.hpp"

namespace pmudb::metrics {

const Metric* Calculator::metric_in(const Node& node, const Metric* within) const {
  const Metric* metric = node.op == Op::name ? table_.find(node.text) : nullptr;
  return metric == within ? nullptr : metric;  // A metric may have the name of the event it is made from.
}

ReadInput Calculator::reader(const Metric* within) {
  return [this, within](const Node& node) {
    const Metric* metric = metric_in(node, within);
    return metric == nullptr ? read_(node) : value(*metric);
  };
}

Figure Calculator::value(const Metric& metric) {
  if (const auto known = values_.find(&metric); known != values_.end()) {
    return known->second;
  }
  if (std::ranges::find(open_, &metric) != open_.end()) {
    fail(ErrorKind::bad_input, "{} is defined in terms of itself, through {}", metric.name,
         open_.back()->name);
  }
  if (open_.size() == kMaxMetricDepth) {
    fail(ErrorKind::limit, "{} is defined through more than {} other metrics", open_.front()->name,
         kMaxMetricDepth);
  }
  open_.push_back(&metric);
  try {
    settle(metric, evaluate(parse_formula(metric.formula), reader(&metric)));
  } catch (const Error&) {
    open_.pop_back();
    throw;
  }
  open_.pop_back();
  return values_.at(&metric);
}

std::optional<bool> Calculator::passes_threshold(const Metric& metric) {
  if (metric.threshold.empty()) {
    return std::nullopt;
  }
  const Figure verdict = evaluate(parse_formula(metric.threshold), reader(nullptr));
  return verdict.value ? std::optional(*verdict.value != 0) : std::nullopt;
}

Needs Calculator::needs(const Metric& metric) {
  static_cast<void>(value(metric));  // Refuses a circle.
  std::set<const Metric*> seen;
  Needs needs;
  collect(metric, seen, needs);
  return needs;
}

void Calculator::collect(const Metric& metric, std::set<const Metric*>& seen, Needs& needs) {
  if (seen.size() == kMaxMetricsInOne) {
    fail(ErrorKind::limit, "a metric is made of more than {} others", kMaxMetricsInOne);
  }
  const Formula formula = parse_formula(metric.formula);
  for (const Node* input : live_inputs(formula, reader(&metric))) {
    if (const Metric* named = metric_in(*input, &metric)) {
      if (seen.insert(named).second) {
        collect(*named, seen, needs);
      }
    } else if (input->op != Op::cpu_is && !is_elapsed_time(input->text)) {
      std::vector<std::string>& list = input->op == Op::constant ? needs.constants : needs.events;
      if (std::ranges::find(list, input->text) == list.end()) {
        list.push_back(input->text);
      }
    }
  }
}

}  // namespace pmudb::metrics
