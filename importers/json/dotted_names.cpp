#include "importers/json/dotted_names.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/model/text.hpp"

namespace pmudb::importers::json {
namespace {

/// The events whose names are equal up to the first dot.
struct Family {
  std::string name;
  std::vector<FlatEvent*> bare;  ///< More than one only where a file repeats a name.
  std::vector<FlatEvent*> dotted;
};

std::vector<Family> families_of(std::vector<FlatEvent>& flat_events) {
  std::vector<Family> families;
  std::unordered_map<std::string, std::size_t> indexes;
  for (FlatEvent& flat : flat_events) {
    const std::string& name = flat.entry.name;
    const std::size_t dot = name.find('.', 1);
    const bool is_dotted = dot != std::string::npos && dot + 1 < name.size();
    std::string stem = is_dotted ? name.substr(0, dot) : name;
    const auto known = indexes.try_emplace(name_key(stem), families.size());
    if (known.second) {
      families.push_back({.name = std::move(stem)});
    }
    Family& family = families[known.first->second];
    (is_dotted ? family.dotted : family.bare).push_back(&flat);
  }
  return families;
}

/// An event that exists only through its umasks has what they all have.
Entry common_part(const Family& family) {
  const Entry& first = family.dotted.front()->entry;
  Entry common{.name = family.name,
               .code = first.code,
               .counters = first.counters,
               .deprecated = first.deprecated,
               .location = first.location};
  for (const FlatEvent* flat : family.dotted) {
    common.code = flat->entry.code == common.code ? common.code : std::nullopt;
    common.counters = flat->entry.counters == common.counters ? common.counters : 0;
    common.deprecated = common.deprecated && flat->entry.deprecated;
  }
  if (common.code && !first.settings.empty()) {
    common.settings.push_back(first.settings.front());
  }
  return common;
}

/// A raw mask makes sense where the names differ in nothing but their umasks' bits and the usual qualifiers.
bool takes_raw_mask(const Family& family, const Event& event) {
  const auto has_umask = [](const FlatEvent* flat) { return flat->umask != 0; };
  const auto has_its_code = [&](const FlatEvent* flat) {
    return flat->entry.code == event.code && flat->entry.refusal.empty();
  };
  return std::ranges::any_of(family.dotted, has_umask) && std::ranges::all_of(family.dotted, has_its_code) &&
         std::ranges::none_of(family.bare, has_umask);
}

UmaskSet umasks_of(const Family& family, const Event& event) {
  UmaskSet set{.name = family.name,
               .kind = UmaskSet::Kind::listed,
               .required_groups = family.bare.empty() ? 1U : 0U,
               .location = family.dotted.front()->entry.location};
  set.umasks.reserve(family.dotted.size());
  for (FlatEvent* flat : family.dotted) {
    Umask& umask = set.umasks.emplace_back(Umask{std::move(flat->entry)});
    umask.name.erase(0, family.name.size() + 1);
    umask.event_code = umask.code == event.code ? std::nullopt : umask.code;
    umask.code = flat->umask;
    umask.stands_alone = true;
  }
  return set;
}

Event event_with_any_modifier(Entry entry) {
  entry.modifier_rules.push_back({ModifierRule::Kind::allows, "*"});
  return {std::move(entry)};
}

}  // namespace

std::vector<Event> group_by_name(std::vector<FlatEvent> flat_events, std::vector<UmaskSet>& umask_sets) {
  std::vector<Event> events;
  for (const Family& family : families_of(flat_events)) {
    const std::size_t first = events.size();
    if (family.bare.empty()) {
      events.push_back(event_with_any_modifier(common_part(family)));
    }
    for (FlatEvent* flat : family.bare) {
      events.push_back(event_with_any_modifier(std::move(flat->entry)));
    }
    if (!family.dotted.empty()) {
      Event& event = events[first];
      event.raw_mask_field = takes_raw_mask(family, event) ? "umask" : "";
      event.umask_set = umask_sets.size();
      umask_sets.push_back(umasks_of(family, event));
    }
  }
  return events;
}

}  // namespace pmudb::importers::json
