#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "importers/libpfm/record.hpp"

namespace pmudb::importers::libpfm {

/// What a PMU's descriptor says that bears on how its table is read.
struct PmuView {
  std::string id;                         ///< PFM_PMU_INTEL_SKX: entries may exist for one id alone.
  std::optional<std::uint64_t> revision;  ///< AMD's entries may exist for a range of these.
  Words flags;
  bool is_core = true;
  std::string device;
  std::uint64_t counters = 0;
};

/// The PMUs whose events are encoded alike.
struct Family {
  std::string_view
      encoder;  ///< The function that descriptors name; empty if libpfm does not build the table.
  std::string_view entry_type;
  Event (*read_event)(Record& entry, const PmuView& view);
  std::string_view core_layout;  ///< In sql/facts; empty if the events are only listed.
  std::string_view uncore_layout;
  /// What to add to that name, for a layout that has variants.
  std::string_view (*layout_variant)(const EventTable& table, const PmuView& view) = nullptr;
  const Vocabulary* pmu_flags = nullptr;
  /// Whether an event or umask exists for the PMU; null if all do.
  bool (*exists)(const c::Value& entry, const PmuView& view) = nullptr;
  /// Reads umasks that no event uses; null if they stand in no arrays of their own.
  UmaskSet (*read_spare_umasks)(std::span<const c::Value> entries, Reading& reading,
                                const PmuView& view) = nullptr;
};

[[nodiscard]] std::span<const Family> intel_families();
[[nodiscard]] std::span<const Family> amd_families();
[[nodiscard]] std::span<const Family> itanium_families();
[[nodiscard]] std::span<const Family> other_families();

/// The first family whose `key` is `value`; null if there is none.
[[nodiscard]] const Family* find_family(std::string_view Family::*key, std::string_view value);

[[nodiscard]] std::vector<const c::Value*> entries_in(const c::Variable& array);

/// The index in Source::tables of the table that `entries` make for the PMU. PMUs that see the same share
/// one.
[[nodiscard]] std::size_t add_table(const Family& family, const std::vector<const c::Value*>& entries,
                                    Reading& reading, const PmuView& view);

/// Gives `event` the set that `read` makes of the array that its entry names. Events share a set if they have
/// the same umasks and the same `variant`, which stands for whatever else `read` depends on.
void attach_umasks(Event& event, Record& entry, const std::string& variant,
                   const std::function<UmaskSet(std::span<const c::Value>)>& read);

/// A umask's group; refuses one past kMaxUmaskGroups.
[[nodiscard]] unsigned umask_group(Record& umask, std::uint64_t number);

/// An x86 core counts nothing without its level bits, so an event has them even if its entry forgets to say
/// so.
[[nodiscard]] Words with_levels(Words modifiers);

/// A setting of 0 is left out.
void add_setting(Entry& entry, std::string_view field, std::uint64_t value);
void add_rules(Entry& entry, ModifierRule::Kind kind, const Words& modifiers);

}  // namespace pmudb::importers::libpfm
