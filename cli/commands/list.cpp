#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "cli/command.hpp"
#include "cli/prose.hpp"
#include "cli/table.hpp"
#include "cli/terminal.hpp"
#include "engine/api/browsing.hpp"
#include "engine/model/text.hpp"

namespace pmudb::cli {
namespace {

void print_names(const std::vector<api::Listed>& lists, std::string_view prefix) {
  std::unordered_set<std::string_view> seen;
  std::string text;
  for (const api::Listed& list : lists) {
    for (const rows::NamedEntry& entry : list.entries) {
      if (seen.insert(entry.name).second) {
        text.append(prefix).append(printable(entry.name)).push_back('\n');
      }
    }
  }
  print(text);
}

/// Descriptions start in one column, unless a name is so long that it would push them all off the screen.
void print_lists_for_people(const std::vector<api::Listed>& lists) {
  constexpr std::size_t kWidestName = 46;
  const std::size_t line_width = terminal_width();
  for (const api::Listed& list : lists) {
    const StoredPmu& pmu = list.pmu;
    const std::string& name = pmu.name.empty() ? pmu.device : pmu.name;
    std::string text = &list == &lists.front() ? "" : "\n";
    text +=
        styled(printable(name.empty() ? pmu.source : fmt::format("{} ({})", name, pmu.source)), Style::bold) +
        '\n';
    std::size_t width = 0;
    for (const rows::NamedEntry& entry : list.entries) {
      width = std::max(width, std::min(entry.name.size(), kWidestName));
    }
    std::string line;
    for (const rows::NamedEntry& entry : list.entries) {
      line.assign(2, ' ').append(entry.name);
      if (entry.deprecated || !entry.description.empty()) {
        line.append(width + 2 - std::min(width, entry.name.size()), ' ');
        line.append(summary_of(entry.description, entry.deprecated));
      }
      text.append(cut_to_width(printable(line), line_width)).push_back('\n');
    }
    print(text);
  }
}

void print_lists_for_programs(const std::vector<api::Listed>& lists, Format format) {
  Table table{.columns = {"name", "event", "umask", "source", "pmu", "device", "config", "config1", "config2",
                          "deprecated", "description"}};
  for (const api::Listed& list : lists) {
    for (const rows::NamedEntry& entry : list.entries) {
      const auto word = [&](std::size_t i) {
        return entry.configs ? Value(hex(entry.configs->at(i))) : Value();
      };
      table.rows.push_back({entry.name, std::string(entry.event()), text_or_null(std::string(entry.umask())),
                            list.pmu.source, text_or_null(list.pmu.name), text_or_null(list.pmu.device),
                            word(0), word(1), word(2), entry.deprecated, text_or_null(entry.description)});
    }
  }
  table.print(format);
}

int run_list(const Arguments& arguments) {
  const Format format = format_of(arguments);
  const Target target = arguments.target();
  const bool on_all_cpus = arguments.has("all-cpus");
  if (arguments.operands.size() > 1) {
    throw UsageError("give one pattern, in quotes if it has * or ?; `pmudb search` takes several words");
  }
  const std::string typed = arguments.operands.empty() ? "" : arguments.operands.front();
  const bool has_prefix = typed.find("::") != std::string::npos;
  if (on_all_cpus && (has_prefix || !target.cpu.empty())) {
    throw UsageError("--all-cpus goes with neither --cpu nor a PMU:: prefix");
  }
  api::Session session(arguments.value("db"));
  std::ranges::for_each(session.notes(), warn);
  std::string_view pattern = typed;
  const api::Scope scope = on_all_cpus ? api::scope_of_all_cpus(session, target.source)
                                       : api::take_scope(session, target, pattern);

  std::vector<api::Listed> lists;
  if (!has_prefix && target.source.empty()) {
    lists = api::list_kernel_events(session, target, pattern);
  }
  const auto with_configs = format == Format::table ? api::WithConfigs::no : api::WithConfigs::yes;
  std::ranges::move(api::list_tables(session, scope, pattern, with_configs), std::back_inserter(lists));
  if (arguments.has("names")) {
    print_names(lists, has_prefix ? typed.substr(0, typed.find("::") + 2) : "");
    return 0;
  }
  if (format == Format::table) {
    print_lists_for_people(lists);
  } else {
    print_lists_for_programs(lists, format);
  }
  if (scope.pmus.empty() && !scope.cpu.empty()) {
    report(fmt::format("the catalog has no table for {}; try --cpu or --all-cpus", scope.cpu));
  } else if (lists.empty()) {
    report(fmt::format("no event's name matches '{}'; `pmudb search` also looks at descriptions", pattern));
  }
  return 0;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .operands = "[PATTERN]",
          .summary = "List the events of this CPU, or of another",
          .details =
              "PATTERN is a part of the name, or a whole name with * and ?, in any letter case. With PMU::\n"
              "before it, only that PMU's events are listed. A name that several sources have is listed\n"
              "once, under the source that `encode` would use.",
          .examples = {"pmudb list", "pmudb list --cpu icelakex 'mem_load*'",
                       "pmudb list skl::", "pmudb list --names tlb"},
          .options = with_target_options({{.name = "all-cpus", .help = "List the events of every CPU"},
                                          {.name = "names", .help = "Print only the names, one a line"}}),
          .run = run_list};
}

}  // namespace pmudb::cli
