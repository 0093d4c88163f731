#include "importers/papi/preset_line.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "engine/model/formula_limits.hpp"
#include "engine/model/text.hpp"
#include "importers/formula_text.hpp"
#include "importers/papi/meanings.hpp"

namespace pmudb::importers {
namespace {

using PresetEvents = std::vector<std::string>;

constexpr std::string_view kMaxClock = "#max_clock_hz";

bool is_remark(std::string_view field) {
  return same_name(field, "NOTE") || same_name(field, "SDESC") || same_name(field, "LDESC");
}

/// NOTE,"Counts adds, and multiplies",SDESC,FP operations
std::string description_of(std::string_view rest) {
  std::vector<std::string> remarks;
  while (!trim(rest).empty()) {
    rest = trim(rest);
    const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
    std::size_t end = std::min(is_quoted ? rest.find(rest[0], 1) : rest.find(','), rest.size());
    // An apostrophe inside the text does not end it.
    while (is_quoted && end + 1 < rest.size() && !trim(rest.substr(end + 1)).starts_with(',')) {
      end = std::min(rest.find(rest[0], end + 1), rest.size());
    }
    const std::string_view text = trim(rest.substr(0, end).substr(is_quoted ? 1 : 0));
    if (!text.empty() && !is_remark(text)) {
      remarks.emplace_back(text);
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return join(remarks, " ");
}

/// N0, 2 or #
std::string preset_operand(std::string_view word, const PresetEvents& events) {
  if (word == "#") {
    return std::string(kMaxClock);
  }
  if (parse_digits(word, 10)) {
    return std::string(word);
  }
  const auto index = word.starts_with('N') ? parse_digits(word.substr(1), 10) : std::nullopt;
  if (!index) {
    fail(ErrorKind::syntax, "'{}' is no operand of a formula", word);
  }
  if (*index >= events.size()) {
    fail(ErrorKind::syntax, "its formula uses {}, but it lists only {} events", word, events.size());
  }
  return events[*index];
}

/// N0|N1|2|*|+|
std::string infix_of(std::string_view postfix, const PresetEvents& events) {
  struct Term {
    std::string text;
    int binding = 3;  ///< Of its outermost operator: 1 for + and -, 2 for * and /.
  };
  const auto within = [](const Term& term, int binding) {
    return term.binding < binding ? "(" + term.text + ")" : term.text;
  };
  std::vector<Term> stack;
  std::size_t length = 0;
  for (const std::string_view word : split(postfix, '|')) {
    if (word.size() == 1 && word.find_first_of("+-*/") == 0) {
      if (stack.size() < 2) {
        fail(ErrorKind::syntax, "'{}' lacks an operand in its formula", word);
      }
      const int binding = word == "+" || word == "-" ? 1 : 2;
      const std::string right = within(stack.back(), binding + 1);
      stack.pop_back();
      stack.back() = {fmt::format("{} {} {}", within(stack.back(), binding), word, right), binding};
    } else if (!word.empty()) {
      stack.push_back({preset_operand(word, events)});
      length += stack.back().text.size();
    }
    if (length > kMaxFormulaLength) {
      fail(ErrorKind::limit, "the formula is longer than {} characters", kMaxFormulaLength);
    }
  }
  if (stack.size() != 1) {
    fail(ErrorKind::syntax, "its formula leaves {} values, not one", stack.size());
  }
  return stack.front().text;
}

std::string preset_formula(const std::string& type, std::string_view formula, const PresetEvents& events) {
  if (type == "DERIVED_POSTFIX") {
    return infix_of(formula, events);
  }
  if (type == "DERIVED_INFIX") {
    return replace_words(formula, [&](std::string_view word) { return preset_operand(word, events); });
  }
  if (type == "DERIVED_ADD" || type == "DERIVED_SUB") {
    return join(events, type == "DERIVED_ADD" ? " + " : " - ");
  }
  if (type == "DERIVED_CMPD") {  // All must be programmed, but only the first is read.
    return join(events, " + 0 * ");
  }
  const auto require_events = [&](std::size_t count) {
    if (events.size() != count) {
      fail(ErrorKind::syntax, "{} takes {} event{}, not {}", type, count, count == 1 ? "" : "s",
           events.size());
    }
  };
  if (type == "NOT_DERIVED") {
    require_events(1);
    return events[0];
  }
  // A rate per second; the first event counts cycles.
  if (type == "DERIVED_PS") {
    require_events(2);
    return fmt::format("{} * {} / {}", events[1], kMaxClock, events[0]);
  }
  if (type == "DERIVED_ADD_PS") {
    require_events(3);
    return fmt::format("({} + {}) * {} / {}", events[1], events[2], kMaxClock, events[0]);
  }
  fail(ErrorKind::syntax, "'{}' is no type of preset", type);
}

}  // namespace

// PRESET,PAPI_L1_DCH,DERIVED_SUB,DATA_CACHE_ACCESSES,DATA_CACHE_MISSES,NOTE,"Counts prefetches too"
Metric read_preset(std::string_view line) {
  if (line.size() > kMaxPresetLine) {
    fail(ErrorKind::limit, "the line is longer than {} characters", kMaxPresetLine);
  }
  const auto fields = split(line.substr(0, line.find_last_not_of(", \t") + 1), ',');
  if (fields.size() < 4 || fields[1].empty()) {
    fail(ErrorKind::syntax, "a preset needs a name, a type and an event");
  }
  Metric metric{
      .name = std::string(fields[1]), .description = meaning_of_preset(fields[1]), .groups = {"PAPI"}};
  const std::string type = to_upper(fields[2]);
  PresetEvents events;
  for (std::size_t i = type.ends_with("FIX") ? 4 : 3; i < fields.size(); ++i) {
    if (is_remark(fields[i])) {
      const std::string remarks =
          description_of(line.substr(static_cast<std::size_t>(fields[i].data() - line.data())));
      metric.description += (metric.description.empty() || remarks.empty() ? "" : ". ") + remarks;
      break;
    }
    if (fields[i].empty() || fields[i].find_first_of(" \t") != std::string_view::npos) {
      fail(ErrorKind::syntax, "'{}' is no event name", fields[i]);
    }
    events.push_back(formula_name(fields[i]));
  }
  if (events.empty()) {
    fail(ErrorKind::syntax, "it lists no event");
  }
  if (events.size() > kMaxPresetEvents) {
    fail(ErrorKind::limit, "it lists more than {} events", kMaxPresetEvents);
  }
  metric.formula = preset_formula(type, fields[3], events);
  return metric;
}

}  // namespace pmudb::importers
