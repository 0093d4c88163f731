// An entry is positional: { "NAME", {code}, counters, most per cycle, {qualifiers}, "description" }.

#include <array>

#include "engine/model/text.hpp"
#include "importers/libpfm/family.hpp"

namespace pmudb::importers::libpfm {
namespace {

/// The entry as if it had been written with designators.
c::Value with_members(const c::Value& entry) {
  constexpr std::array kMembers{"name", "code", "counters", "increment", "qualifiers", "description"};
  c::Value named = entry;
  for (std::size_t i = 0; i < named.items.size() && i < kMembers.size(); ++i) {
    c::Value& item = named.items[i];
    if (item.items.size() == 1) {
      item = c::Value(item.items[0]);
    }
    item.member = kMembers[i];
  }
  return named;
}

std::string qualifier_names(std::uint64_t bits) {
  constexpr std::array kNames{"instruction-range", "opcode-match", "data-range"};
  std::vector<std::string> names;
  for (std::size_t bit = 0; bit < kNames.size(); ++bit) {
    if ((bits >> bit & 1) != 0) {
      names.emplace_back(kNames[bit]);
    }
  }
  return names.empty() ? "none" : join(names, ",");
}

void add_itanium2_rules(Event& event, Record& record) {
  constexpr std::array kTypes{"plain",     "trace-buffer", "i-ear-tlb", "i-ear-cache",
                              "d-ear-tlb", "d-ear-cache",  "d-ear-alat"};
  const std::uint64_t code = record.number("code");
  const std::uint64_t type = code >> 8 & 0xff;
  const std::uint64_t group = record.number("qualifiers") >> 16 & 0xf;
  const std::uint64_t set = record.number("qualifiers") >> 20 & 0xf;
  if (type >= kTypes.size() || group > 2) {
    record.refuse("code", "pmudb does not know this type or group of event");
    return;
  }
  event.settings.push_back({"event", code & 0xff});
  event.modifier_rules.push_back({ModifierRule::Kind::allows, "*"});
  event.properties.push_back({"type", kTypes[type]});
  // An event address register takes its umask in a PMC of its own.
  if (type >= 2) {
    event.properties.push_back({"ear_umask", hex(code >> 16)});
  } else {
    add_setting(event, "umask", code >> 16);
  }
  if (group != 0) {
    event.properties.push_back({"group", group == 1 ? "L1D" : "L2"});
    event.properties.push_back({"set", std::to_string(set)});
  }
}

template <bool kIsItanium2>
Event read_itanium_event(Record& positional, const PmuView& /*view*/) {
  const c::Value named = with_members(positional.value());
  Record record(named, positional.reading());
  if (named.items.size() != 6) {
    record.refuse("name", "the entry does not have the six members of an Itanium event");
  }
  Event event;
  event.code = record.number("code");
  event.counters = record.number("counters");
  event.properties = {{"increment", std::to_string(record.number("increment"))},
                      {"qualifiers", qualifier_names(record.number("qualifiers"))}};
  if (kIsItanium2) {
    add_itanium2_rules(event, record);
  }
  record.finish(event, "name", "description");
  return event;
}

constexpr std::array<Family, 3> kItaniumFamilies{{
    {.entry_type = "pme_ita2_entry_t", .read_event = read_itanium_event<true>, .core_layout = "pfm_itanium2"},
    {.entry_type = "pme_ita_entry_t", .read_event = read_itanium_event<false>},
    {.entry_type = "pme_mont_entry_t", .read_event = read_itanium_event<false>},
}};

}  // namespace

std::span<const Family> itanium_families() { return kItaniumFamilies; }

}  // namespace pmudb::importers::libpfm
