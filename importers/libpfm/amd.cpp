#include <array>

#include "importers/libpfm/family.hpp"

namespace pmudb::importers::libpfm {
namespace {

/// Of the flags: the first revision that has the entry, then the last, or 0 if there is no last.
constexpr std::uint64_t kRevisionBits = 0xffff00;

bool exists_for_revision(const c::Value& entry, const PmuView& view) {
  const c::Value* flags = entry.find("uflags");
  flags = flags == nullptr ? entry.find("flags") : flags;
  if (flags == nullptr || !flags->number || !view.revision) {
    return true;
  }
  const std::uint64_t first = *flags->number >> 8 & 0xff;
  const std::uint64_t last = *flags->number >> 16 & 0xff;
  return *view.revision >= first && (last == 0 || *view.revision <= last);
}

Words amd_flags(Record& record, std::string_view member, const PmuView& view) {
  Words flags = record.flags(member, kAmdFlags, kRevisionBits);
  if (!view.revision && (record.number(member) & kRevisionBits) != 0) {
    record.refuse(member, "only some revisions have this entry, and only libpfm's whole tree tells which");
  }
  if (flags.has("IBSFE") || flags.has("IBSOP")) {
    record.refuse(member, "instruction-based sampling has no event select");
  }
  return flags;
}

UmaskSet read_amd_umasks(std::span<const c::Value> entries, Reading& reading, const PmuView& view,
                         std::uint64_t groups) {
  UmaskSet set;
  for (const c::Value& entry : entries) {
    if (!exists_for_revision(entry, view)) {
      continue;
    }
    Record record(entry, reading);
    record.expect_only({"uname", "udesc", "ucode", "uflags", "grpid"});
    const Words flags = amd_flags(record, "uflags", view);
    Umask& umask = set.umasks.emplace_back();
    umask.code = record.number("ucode");
    add_setting(umask, "umask", *umask.code & 0xff);
    umask.group = umask_group(record, record.number("grpid"));
    umask.is_default = flags.has("DFL") && umask.group < groups;
    umask.stands_alone = flags.has("NCOMBO");
    if (umask.group < groups && !flags.has("OMIT")) {
      set.required_groups |= 1U << umask.group;
    }
    record.finish(umask, "uname", "udesc");
  }
  return set;
}

Event read_amd_event(Record& record, const PmuView& view) {
  record.expect_only({"name", "desc", "code", "modmsk", "flags", "ngrp", "numasks", "umasks"});
  amd_flags(record, "flags", view);
  Event event;
  event.code = record.number("code");
  event.settings.push_back({"event", *event.code});
  event.raw_mask_field = view.flags.has("RAW_UMASK") ? "umask" : "";
  const Words modifiers = record.modifiers("modmsk", kAmdModifiers);
  add_rules(event, ModifierRule::Kind::allows, view.is_core ? with_levels(modifiers) : modifiers);
  if (modifiers.has("G")) {
    event.quirks.emplace_back("amd_guest_only");
  }
  const std::uint64_t groups = record.number("ngrp");
  attach_umasks(event, record, std::to_string(groups), [&](std::span<const c::Value> entries) {
    return read_amd_umasks(entries, record.reading(), view, groups);
  });
  record.finish(event, "name", "desc");
  return event;
}

constexpr std::array<Family, 2> kAmdFamilies{{
    {.encoder = "pfm_amd64_get_encoding",
     .entry_type = "amd64_entry_t",
     .read_event = read_amd_event,
     .core_layout = "pfm_amd",
     .uncore_layout = "pfm_amd_uncore",
     .exists = exists_for_revision,
     .read_spare_umasks = [](std::span<const c::Value> entries, Reading& reading,
                             const PmuView& view) { return read_amd_umasks(entries, reading, view, 1); }},
    {.encoder = "pfm_amd64_rapl_get_encoding",
     .entry_type = "amd64_entry_t",
     .read_event = read_amd_event,
     .uncore_layout = "pfm_box"},
}};

}  // namespace

std::span<const Family> amd_families() { return kAmdFamilies; }

}  // namespace pmudb::importers::libpfm
