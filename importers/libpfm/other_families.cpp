// The families whose entries are little more than a name and a code.

#include <array>

#include "importers/libpfm/family.hpp"

namespace pmudb::importers::libpfm {
namespace {

constexpr ModifierRule::Kind kAllows = ModifierRule::Kind::allows;

/// An event that has its code in the field `event`.
Event coded_event(Record& record, std::string_view code_member) {
  Event event;
  event.code = record.number(code_member);
  event.settings.push_back({"event", *event.code});
  return event;
}

/// Gives the event a set of its own, of the umasks that stand in its entry.
void attach_inner_umasks(Event& event, Record& record, std::string_view member, std::uint32_t required_groups,
                         const std::function<void(Umask&, Record&)>& read) {
  const c::Value* entries = record.value().find(member);
  if (entries == nullptr || entries->items.empty()) {
    return;
  }
  Reading& reading = record.reading();
  const std::string name = record.text("name");
  const auto known =
      reading.umask_sets.emplace(entries->start->place() + name, reading.source.umask_sets.size());
  event.umask_set = known.first->second;
  if (known.second) {
    UmaskSet set{.name = name, .required_groups = required_groups, .location = location_of(*entries->start)};
    for (const c::Value& entry : entries->items) {
      Record umask(entry, reading);
      read(set.umasks.emplace_back(), umask);
    }
    reading.source.umask_sets.push_back(std::move(set));
  }
}

Event read_arm_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"name", "desc", "code", "modmsk", "equiv"});
  Event event = coded_event(record, "code");
  event.alias = record.text("equiv");
  add_rules(event, kAllows, record.modifiers("modmsk", kArmModifiers));
  record.finish(event, "name", "desc");
  return event;
}

Event read_power_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"pme_name", "pme_code", "pme_short_desc", "pme_long_desc"});
  Event event = coded_event(record, "pme_code");
  record.finish(event, "pme_name", record.text("pme_long_desc").empty() ? "pme_short_desc" : "pme_long_desc");
  return event;
}

Event read_torrent_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"pme_name", "pme_code", "pme_desc", "pme_modmsk"});
  Event event = coded_event(record, "pme_code");
  add_rules(event, kAllows, record.modifiers("pme_modmsk", kTorrentModifiers));
  record.finish(event, "pme_name", "pme_desc");
  return event;
}

Event read_s390_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"name", "desc", "ctrnum", "ctrset"});
  Event event = coded_event(record, "ctrnum");
  record.finish(event, "name", "desc");
  return event;
}

/// Codes 0 and 1 count on every counter. Of the others, bit 7 chooses the odd counters over the even ones.
Event read_mips_event(Record& record, const PmuView& view) {
  record.expect_only({"name", "desc", "code"});
  Event event;
  event.code = record.number("code");
  const std::uint64_t select = *event.code & 0x7f;
  const bool is_odd = (*event.code & 0x80) != 0;
  const std::uint64_t counters = *event.code <= 1 ? 0xff : 0x55 << (is_odd ? 1 : 0);
  event.counters = counters & low_bits(static_cast<unsigned>(view.counters));
  event.settings = {{"event", select}, {"counters", event.counters}};
  add_setting(event, "odd", is_odd && select > 1 ? 1 : 0);
  add_rules(event, kAllows, {{"*"}});
  record.finish(event, "name", "desc");
  return event;
}

Event read_sparc_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"name", "desc", "code", "ctrl", "numasks", "umasks"});
  Event event = coded_event(record, "code");
  event.counters = record.number("ctrl");
  add_setting(event, "counters", event.counters);
  attach_inner_umasks(event, record, "umasks", 0, [](Umask& umask, Record& entry) {
    entry.expect_only({"uname", "udesc", "ubit"});
    umask.code = std::uint64_t{1} << (entry.number("ubit") & 63);
    entry.finish(umask, "uname", "udesc");
  });
  if (event.umask_set) {
    event.refusal =
        "where libpfm puts this event's umask depends on the byte order of the machine that built it";
  }
  record.finish(event, "name", "desc");
  return event;
}

Event read_netburst_event(Record& record, const PmuView& /*view*/) {
  record.expect_only(
      {"name", "desc", "event_select", "escr_select", "allowed_escrs", "perf_code", "event_masks"});
  Event event = coded_event(record, "event_select");
  add_setting(event, "escr_select", record.number("escr_select"));
  add_setting(event, "perf_code", record.number("perf_code"));
  add_setting(event, "config", 0xf'0003'1000);  // Counting on, for both threads at all levels.
  add_rules(event, kAllows, {{"*"}});
  event.quirks.emplace_back("netburst_compare");
  const bool is_replay = record.text("name") == "replay_event";
  bool has_default = false;
  attach_inner_umasks(event, record, "event_masks", 1, [&](Umask& umask, Record& entry) {
    entry.expect_only({"name", "desc", "bit", "flags"});
    umask.code = std::uint64_t{1} << (entry.number("bit") & 63);
    add_setting(umask, "umask", *umask.code & 0xffff);
    if (is_replay && *umask.code > 0x2) {
      umask.refusal = "it is chosen by PEBS registers, and the table does not give their values";
    }
    add_setting(umask, "tag", *umask.code >> 16);
    add_setting(umask, "tag_enable", *umask.code >> 16 != 0 ? 1 : 0);
    umask.is_default = entry.flags("flags", kNetburstFlags).has("DFL") && !has_default;
    has_default = has_default || umask.is_default;
    entry.finish(umask, "name", "desc");
  });
  record.finish(event, "name", "desc");
  return event;
}

Event read_perf_event(Record& record, const PmuView& /*view*/) {
  record.expect_only({"name", "desc", "id", "type", "equiv", "modmsk", "numasks", "ngrp", "umasks", "flags",
                      "umask_ovfl_idx"});
  Event event = coded_event(record, "id");
  event.alias = record.text("equiv");
  add_setting(event, "perf_type", record.number("type"));
  const auto groups = static_cast<std::uint32_t>(low_bits(umask_group(record, record.number("ngrp"))));
  attach_inner_umasks(event, record, "umasks", groups, [](Umask& umask, Record& entry) {
    entry.expect_only({"uname", "udesc", "uid", "uflags", "grpid"});
    umask.code = entry.number("uid");
    add_setting(umask, "event", *umask.code);
    umask.group = umask_group(entry, entry.number("grpid"));
    umask.is_default = entry.flags("uflags", kPerfFlags).has("DEFAULT");
    umask.stands_alone = true;
    entry.finish(umask, "uname", "udesc");
  });
  record.finish(event, "name", "desc");
  return event;
}

constexpr std::array<Family, 11> kOtherFamilies{{
    {"pfm_arm_get_encoding", "arm_entry_t", read_arm_event, "pfm_arm", "pfm_box"},
    {"pfm_tx2_unc_get_event_encoding", "arm_entry_t", read_arm_event, "", "pfm_box"},
    {"pfm_kunpeng_unc_get_event_encoding", "arm_entry_t", read_arm_event, "", "pfm_box"},
    {"pfm_gen_powerpc_get_encoding", "pme_power_entry_t", read_power_event, "pfm_power", "pfm_box"},
    {"pfm_torrent_get_encoding", "pme_torrent_entry_t", read_torrent_event, "pfm_torrent", "pfm_torrent"},
    {"pfm_cpumf_get_encoding", "pme_cpumf_ctr_t", read_s390_event, "pfm_s390"},
    {"pfm_mips_get_encoding", "mips_entry_t", read_mips_event, "pfm_mips"},
    {"pfm_sparc_get_encoding", "sparc_entry_t", read_sparc_event, "pfm_sparc"},
    {"pfm_netburst_get_encoding", "netburst_entry_t", read_netburst_event, "pfm_netburst"},
    {"pfm_perf_get_encoding", "perf_event_t", read_perf_event, "pfm_perf"},
    {"pfm_perf_raw_get_encoding", "perf_event_t", read_perf_event, "pfm_perf"},
}};

}  // namespace

std::span<const Family> other_families() { return kOtherFamilies; }

}  // namespace pmudb::importers::libpfm
