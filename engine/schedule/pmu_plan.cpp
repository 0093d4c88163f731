#include "engine/schedule/pmu_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/model/text.hpp"

namespace pmudb::schedule {
namespace {

/// The leader that `rule` names, counting at the privilege levels of `led`, whose counts derive from it.
Encoding leader_for(const Encoding& led, const CounterRule& rule) {
  const std::string perf = led.perf.value_or("");
  const std::string modifiers = perf.substr(std::min(perf.find_last_of("/:"), perf.size() - 1) + 1);
  Encoding leader{.source = "raw", .cpu = led.cpu, .pmu = led.pmu, .device = led.device, .label = rule.text};
  leader.name = fmt::format("{}/{}/{}", led.device, rule.text, modifiers);
  leader.perf = fmt::format("{}/event={},umask={}/{}", led.device, hex(rule.constant & 0xff),
                            hex(rule.constant >> 8), modifiers);
  leader.codes = {rule.constant};
  leader.register_names = {"config"};
  leader.attr = led.attr.value_or(PerfAttr());
  leader.attr->config = rule.constant;
  leader.is_core = led.is_core;
  leader.item = led.item;
  return leader;
}

}  // namespace

PmuPlan::PmuPlan(CounterBank counter_bank, const std::vector<std::size_t>& indexes, Schedule& schedule)
    : name(pmu_name_of(schedule.events[indexes.front()])),
      bank(std::move(counter_bank)),
      board{.method = bank.method, .general = schedule.smt ? bank.general : bank.general_without_smt} {
  const auto add = [&](const Encoding& event, std::optional<std::size_t> index) {
    board.demands.push_back(demand_of(event, bank, schedule.smt, board.registers));
    events.push_back(index);
    return events.size() - 1;
  };
  if (schedule.watchdog &&
      std::ranges::count(bank.rules, CounterRule::Kind::watchdog, &CounterRule::kind) > 0) {
    board.residents.push_back(add({.attr = PerfAttr{.type = 0}}, std::nullopt));
  }

  std::map<std::size_t, std::size_t> unit_of_braces;
  for (const std::size_t index : indexes) {
    const Encoding& event = schedule.events[index];
    const std::size_t unit =
        event.group ? unit_of_braces.emplace(*event.group, units.size()).first->second : units.size();
    units.resize(std::max(units.size(), unit + 1));
    units[unit].push_back(add(event, index));
  }

  const auto led =
      std::ranges::find_if(board.demands, [](const Demand& demand) { return demand.led_by != nullptr; });
  if (const auto own = std::ranges::find(board.demands, true, &Demand::leads); own != board.demands.end()) {
    board.leader = own - board.demands.begin();
  } else if (led != board.demands.end()) {
    schedule.events.push_back(
        leader_for(schedule.events[events[led - board.demands.begin()].value_or(0)], *led->led_by));
    board.leader = add(schedule.events.back(), schedule.events.size() - 1);
  }

  std::erase_if(units, [&](const Members& unit) {
    const std::optional<PerfAttr>& attr = schedule.events[events[unit.front()].value_or(0)].attr;
    if (!attr || !attr->pinned) {
      movable.insert(movable.end(), unit.begin(), unit.end());
      return false;
    }
    pinned.push_back(board.as_group(unit));
    board.residents.insert(board.residents.end(), pinned.back().begin(), pinned.back().end());
    return true;
  });
  std::ranges::sort(movable);
}

std::string PmuPlan::counter_name(unsigned counter) const {
  if (counter < kFirstFixedCounter) {
    return fmt::format("{}{}", bank.prefix, counter);
  }
  return counter < kFirstMetricCounter ? fmt::format("fixed{}", counter - kFirstFixedCounter)
                                       : fmt::format("metric{}", counter - kFirstMetricCounter);
}

const std::string& pmu_name_of(const Encoding& event) {
  return event.device.empty() ? event.pmu : event.device;
}

}  // namespace pmudb::schedule
