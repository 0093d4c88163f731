#include "engine/api/scheduling.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"
#include "engine/rows/counter_banks.hpp"
#include "engine/schedule/pmu_plan.hpp"
#include "engine/schedule/scheduler.hpp"

namespace pmudb::api {
namespace {

/// A switch of the kernel's, as a file that holds 0 or 1.
bool is_switched_on(const std::string& path, bool if_absent) {
  int value = 0;
  return std::ifstream(path) >> value ? value != 0 : if_absent;
}

/// The CPU of each PMU whose events name one. Arm systems can have PMUs of several.
std::map<std::string, std::string> cpus_by_pmu(const std::vector<Encoding>& events) {
  std::map<std::string, std::string> cpus;
  for (const Encoding& event : events) {
    if (event.cpu.empty()) {
      continue;
    }
    const std::string& known = cpus.emplace(schedule::pmu_name_of(event), event.cpu).first->second;
    if (known != event.cpu) {
      fail(ErrorKind::bad_combination,
           "{} is an event of {}, but an earlier one is of {}; name one CPU with --cpu", event.name,
           event.cpu, known);
    }
  }
  return cpus;
}

bool has_counter(const EventGroup& group, std::size_t event) {
  return std::ranges::any_of(group.placements, [&](const Placement& placement) {
    return placement.event == event && !placement.counter.empty();
  });
}

}  // namespace

Schedule schedule_events(Session& session, const Target& target, std::vector<Encoding> events,
                         const ScheduleOptions& options) {
  const Cpu target_cpu = session.resolver(target).cpu();
  const std::map<std::string, std::string> cpus = cpus_by_pmu(events);
  const auto is_of_target = [&](const auto& pmu) { return pmu.second == target_cpu.name; };
  // A `pmu::` prefix of another CPU stands for --cpu.
  const bool is_implied = !cpus.empty() && std::ranges::none_of(cpus, is_of_target);
  const bool is_host = target.cpu.empty() && !is_implied;

  const std::string sysfs = target.sysfs.empty() ? "/sys" : target.sysfs;
  const bool smt =
      options.smt.value_or(!is_host || is_switched_on(sysfs + "/devices/system/cpu/smt/active", true));
  const bool watchdog = options.watchdog.value_or(!is_host || !target.sysfs.empty() ||
                                                  is_switched_on("/proc/sys/kernel/nmi_watchdog", false));
  const auto bank_of = [&](const Encoding& event) {
    const auto named = cpus.find(schedule::pmu_name_of(event));
    const std::string& name = named != cpus.end() ? named->second
                              : is_implied        ? cpus.begin()->second
                                                  : target_cpu.name;
    const Cpu cpu = name == target_cpu.name ? target_cpu : session.store().find_cpu(name);
    return rows::read_counter_bank(session.queries(), cpu.name, cpu.vendor, event);
  };
  return schedule::make_schedule(std::move(events), bank_of, smt, watchdog);
}

std::string perf_string(const Schedule& schedule) {
  std::vector<std::string> lists;
  std::set<std::vector<std::size_t>> written;  // Pinned events are in several groups, but are opened once.
  for (const EventGroup& group : schedule.groups) {
    for (const std::vector<std::size_t>& list : group.perf_groups) {
      std::vector<std::string> events;
      for (const std::size_t event : list) {
        const std::optional<std::string>& perf = schedule.events[event].perf;
        if (!perf) {
          return "";
        }
        events.push_back(*perf);
      }
      if (written.insert(list).second) {
        const bool needs_braces =
            events.size() > 1 || (schedule.groups.size() > 1 && has_counter(group, list.front()));
        lists.push_back(needs_braces ? "{" + join(events, ",") + "}" : events.front());
      }
    }
  }
  return join(lists, ",");
}

}  // namespace pmudb::api
