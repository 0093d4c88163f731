#include "importers/json/event_keys.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "engine/model/text.hpp"

namespace pmudb::importers::json {
namespace {

using Role = EventKey::Role;

constexpr auto kEventKeys = std::to_array<EventKey>({
    {"AnyThread", Role::field, "any"},
    {"CounterMask", Role::field, "cmask"},
    {"EdgeDetect", Role::field, "edge"},
    {"EnAllCores", Role::field, "enallcores"},
    {"EnAllSlices", Role::field, "enallslices"},
    {"Equal", Role::field, "eq"},
    {"FCMask", Role::field, "fc_mask"},
    {"Invert", Role::field, "inv"},
    {"NodeType", Role::field, "type"},
    {"PortMask", Role::field, "ch_mask"},
    {"RdWrMask", Role::field, "rdwrmask"},
    {"SliceId", Role::field, "sliceid"},
    {"ThreadMask", Role::field, "threadmask"},

    {"ConfigCode", Role::encoding},
    {"EventCode", Role::encoding},
    {"EventidCode", Role::encoding},
    {"ExtSel", Role::encoding},
    {"FILTER_VALUE", Role::encoding},
    {"Filter", Role::encoding},
    {"MSRIndex", Role::encoding},
    {"MSRValue", Role::encoding},
    {"ProgrammingRestriction", Role::encoding},
    {"UMask", Role::encoding},
    {"UMask2", Role::encoding},
    {"UMaskExt", Role::encoding},

    {"BriefDescription", Role::column},
    {"Compat", Role::column},
    {"Counter", Role::column},
    {"Deprecated", Role::column},
    {"Description", Role::column},
    {"EventName", Role::column},
    {"PublicDescription", Role::column},
    {"Unit", Role::column},

    {"AggregationMode", Role::property},
    {"ArchStdEvent", Role::property},
    {"CollectPEBSRecord", Role::property},
    {"CounterHTOff", Role::property},
    {"CounterType", Role::property},
    {"DATA_LA", Role::property},
    {"Data_LA", Role::property},
    {"ELLC", Role::property},
    {"EVENT_STATUS", Role::property},
    {"Errata", Role::property},
    {"Experimental", Role::property},
    {"Internal", Role::property},
    {"L1_HIT_INDICATION", Role::property},
    {"L1_Hit_Indication", Role::property},
    // Older perf files put a metric into the object of an event.
    {"MetricExpr", Role::property},
    {"MetricGroup", Role::property},
    {"MetricName", Role::property},
    {"Offcore", Role::property},
    {"Offmodule", Role::property},
    {"PDIR_COUNTER", Role::property},
    {"PDISTCounter", Role::property},
    {"PEBS", Role::property},
    {"PEBScounters", Role::property},
    {"PRECISE_STORE", Role::property},
    {"PerPkg", Role::property},
    {"Precise", Role::property},
    {"RetirementLatencyMax", Role::property},
    {"RetirementLatencyMean", Role::property},
    {"RetirementLatencyMin", Role::property},
    {"SampleAfterValue", Role::property},
    {"ScaleUnit", Role::property},
    {"Speculative", Role::property},
    {"TakenAlone", Role::property},
});

}  // namespace

EventKey event_key(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, EventKey> keys;
    for (const EventKey& key : kEventKeys) {
      keys.emplace(key.name, key);
    }
    return keys;
  }();
  if (const auto found = by_name.find(name); found != by_name.end()) {
    return found->second;
  }
  // Files misspell these two, and nothing else.
  if (name.starts_with("BriefDesc")) {
    return {"BriefDescription", Role::column};
  }
  if (name.starts_with("PublicDesc")) {
    return {"PublicDescription", Role::column};
  }
  return {name};
}

bool says_nothing(std::string_view text) {
  if (text.starts_with('0')) {
    return parse_number(text) == 0;
  }
  constexpr auto kWords = std::to_array<std::string_view>({"", "null", "na", "n/a", "none", "tbd", "false"});
  return std::ranges::any_of(kWords, [&](std::string_view word) { return same_name(text, word); });
}

}  // namespace pmudb::importers::json
