#include "engine/encode/compiled_event.hpp"

#include <algorithm>

#include "engine/encode/quirks.hpp"
#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb::encode {
namespace {

/// Equal for names that meet. The length and three characters tell nearly all umasks of an event apart.
std::uint32_t name_hash(std::string_view name) {
  const auto at = [&](std::size_t index) { return static_cast<unsigned char>(name_key(name[index])); };
  const auto length = static_cast<std::uint32_t>(name.size());
  return name.empty() ? 0 : length << 24 | at(0) << 16 | at(length / 2) << 8 | at(length - 1);
}

void mark_misfit(CompiledEntry& compiled, const std::string& reason) {
  if (compiled.refusal.empty()) {
    compiled.refusal = reason;
    compiled.is_misfit = true;
  }
}

void pack_settings(const Entry& entry, const Layout& layout, CompiledEntry& compiled) {
  for (const Setting& setting : entry.settings) {
    const Field* field = field_or_word(layout, setting.field);
    if (field == nullptr) {
      if (setting.value != 0) {
        mark_misfit(compiled, fmt::format("it sets {}={}, but the PMU has no such field", setting.field,
                                          hex(setting.value)));
      }
    } else if (fits(*field, setting.value)) {
      compiled.bits.add(*field, setting.value);
    } else {
      mark_misfit(compiled, fmt::format("its {} {} is wider than the field, which holds at most {}",
                                        setting.field, hex(setting.value), hex(field->value_mask())));
    }
  }
}

void look_up_modifiers(const Entry& entry, const Layout& layout, CompiledEntry& compiled) {
  for (const ModifierRule& rule : entry.modifier_rules) {
    ModifierMask mask = 0;
    if (rule.modifier == "*") {
      mask = low_bits(static_cast<unsigned>(layout.modifiers.size()));
    } else if (const Modifier* modifier = layout.find_modifier(rule.modifier)) {
      mask = ModifierMask{1} << (modifier - layout.modifiers.data());
    } else if (rule.kind == ModifierRule::Kind::demands) {
      mark_misfit(compiled, fmt::format("it needs the modifier '{}', which the PMU lacks", rule.modifier));
    }
    (rule.kind == ModifierRule::Kind::hardwires ? compiled.hardwires : compiled.allows) |= mask;
    compiled.demands |= rule.kind == ModifierRule::Kind::demands ? mask : 0;
  }
}

CompiledEntry compile_entry(const Entry& entry, const Layout& layout) {
  CompiledEntry compiled;
  compiled.refusal = entry.refusal;
  pack_settings(entry, layout, compiled);
  look_up_modifiers(entry, layout, compiled);
  for (const std::string& name : entry.quirks) {
    if (const Quirk quirk = find_quirk(name)) {
      compiled.quirks.push_back(quirk);
    } else {
      mark_misfit(compiled, fmt::format("it needs the rule '{}', which this pmudb does not have", name));
    }
  }
  return compiled;
}

CompiledEntry compile_umask(const Umask& umask, const CompiledLayout& layout) {
  CompiledEntry compiled = compile_entry(umask, layout.layout);
  for (const GroupRule& rule : umask.group_rules) {
    GroupMask& groups = rule.kind == GroupRule::Kind::demands    ? compiled.demands_groups
                        : rule.kind == GroupRule::Kind::excludes ? compiled.excludes_groups
                                                                 : compiled.waives_groups;
    groups |= GroupMask{1} << rule.group;
  }
  if (umask.event_code && (layout.event_field == nullptr || !fits(*layout.event_field, *umask.event_code))) {
    mark_misfit(compiled, fmt::format("the PMU cannot hold its event code {}", hex(*umask.event_code)));
  }
  return compiled;
}

}  // namespace

CompiledLayout::CompiledLayout(Layout source)
    : layout(std::move(source)),
      event_field(layout.find_field("event")),
      type_field(layout.find_field("perf_type")) {
  if (layout.modifiers.size() > kMaxModifiers || layout.registers.size() > kWordCount - kAttrWordCount) {
    fail(ErrorKind::bad_catalog, "the layout {} has too many modifiers or registers", layout.name);
  }
  const auto needed_field = [this](const std::string& name) {
    const Field* field = field_or_word(layout, name);
    if (field == nullptr) {
      fail(ErrorKind::bad_catalog, "a modifier of the layout {} sets '{}', which is no field", layout.name,
           name);
    }
    return field;
  };
  for (const Modifier& modifier : layout.modifiers) {
    const ModifierMask bit = ModifierMask{1} << modifier_fields.size();
    levels |= modifier.level != Level::none ? bit : 0;
    with_default |= modifier.level == Level::none && modifier.default_value ? bit : 0;
    modifier_fields.push_back({modifier.field.empty() ? nullptr : needed_field(modifier.field),
                               modifier.enables ? needed_field(modifier.enables->field) : nullptr});
  }
}

CompiledEvent::CompiledEvent(const Event& event_record, const UmaskSet& umask_records,
                             const CompiledLayout& its_layout)
    : event(event_record),
      set(umask_records),
      compiled_layout(its_layout),
      own(compile_entry(event, layout())),
      known_modifiers(own.allows),
      raw_mask_field(layout().find_field(event.raw_mask_field)) {
  umasks.reserve(set.umasks.size());
  name_hashes_.reserve(set.umasks.size());
  for (const Umask& umask : set.umasks) {
    if (umask.is_default) {
      defaults.push_back(umasks.size());
    }
    umasks.push_back(compile_umask(umask, compiled_layout));
    known_modifiers |= umasks.back().allows;
    name_hashes_.push_back(name_hash(umask.name));
    const auto dots = std::ranges::count_if(umask.name, [](char c) { return name_key(c) == '.'; });
    most_name_parts = std::max(most_name_parts, static_cast<std::size_t>(dots) + 1);
  }
  std::ranges::stable_sort(defaults, {}, [this](std::size_t umask) { return set.umasks[umask].group; });
}

std::optional<std::size_t> CompiledEvent::find_umask(std::string_view name) const {
  const std::uint32_t hash = name_hash(name);
  std::optional<std::size_t> first;
  const auto end = name_hashes_.end();
  for (auto found = std::find(name_hashes_.begin(), end, hash); found != end;
       found = std::find(found + 1, end, hash)) {
    const auto i = static_cast<std::size_t>(found - name_hashes_.begin());
    if (set.umasks[i].name == name) {
      return i;
    }
    if (!first && same_name(set.umasks[i].name, name)) {
      first = i;
    }
  }
  return first;
}

const UmaskSet& no_umasks() {
  static const UmaskSet kNone;
  return kNone;
}

}  // namespace pmudb::encode
