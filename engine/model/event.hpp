#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/layout.hpp"
#include "pmudb/encoding.hpp"

namespace pmudb {

/// Where a record stands in its source.
struct Location {
  std::size_t file = 0;  ///< An index into Source::files.
  int line = 0;
};

/// What an event or a umask says about one modifier of its layout.
struct ModifierRule {
  enum class Kind {
    allows,     ///< It may be typed, and its default value applies.
    demands,    ///< It must be typed.
    hardwires,  ///< It may be typed only with the value that the table gives its field.
  };

  Kind kind = Kind::allows;
  std::string modifier;  ///< A Modifier::id, or "*" to allow all of the layout's.

  bool operator==(const ModifierRule&) const = default;
};

/// What a umask says about another group of its set.
struct GroupRule {
  enum class Kind {
    demands,   ///< A umask of that group must be named too.
    excludes,  ///< No umask of that group may be named with it, and the group takes no default.
    waives,    ///< That group takes no default, and may stay empty.
  };

  Kind kind = Kind::demands;
  unsigned group = 0;

  bool operator==(const GroupRule&) const = default;
};

inline constexpr unsigned kMaxUmaskGroups = 32;

/// What events and umasks have in common.
struct Entry {
  std::string name;  ///< As the source spells it. Names may repeat; a umask's may be empty.
  std::string description;
  /// The number that the source gives it: an event's code, a umask's value. For people and for queries;
  /// `settings` decide the encoding.
  std::optional<std::uint64_t> code;
  std::vector<Setting> settings;  ///< ORed into the registers.
  /// If not empty, it stands for this text: "EVENT:UMASK:c=1" for an event, "UMASK:c=1" for a umask.
  std::string alias;
  std::string refusal;       ///< If not empty, why it is listed but cannot be encoded.
  CounterMask counters = 0;  ///< A umask's, where it has one, replaces its event's.
  bool deprecated = false;
  std::vector<ModifierRule> modifier_rules;
  std::vector<std::string>
      quirks;  ///< Rules that cannot be rows, by their names in engine/encode/quirks.cpp.
  std::vector<Property> properties;
  Location location;
};

struct Umask : Entry {
  unsigned group = 0;         ///< Below kMaxUmaskGroups.
  bool is_default = false;    ///< Taken when no umask of its group is named.
  bool stands_alone = false;  ///< Cannot be combined with another of its group.
  /// Replaces the event's code. Umasks that are combined must agree on it.
  std::optional<std::uint64_t> event_code;
  std::vector<GroupRule> group_rules;
};

/// The umasks of one or more events.
struct UmaskSet {
  enum class Kind {
    /// Umasks are combined under the rules of their groups. A raw mask is checked only for width.
    grouped,
    /// Each umask is a whole event, whose settings replace the event's. The source has no rule for
    /// combining them and no default (JSON). Group 0 is required unless the bare event is defined too.
    listed,
    /// A raw mask must be one of the values (OProfile). So for `exclusive`, which has several.
    mandatory,
    exclusive,
    /// A raw mask must be an OR of the values (OProfile).
    bitmask,
  };

  std::string name;
  Kind kind = Kind::grouped;
  std::uint32_t required_groups = 0;          ///< Bit n: group n needs a umask, named or default.
  std::optional<std::uint64_t> default_mask;  ///< A raw mask that is the default, where no umask is.
  std::vector<Umask> umasks;
  Location location;
};

struct Event : Entry {
  std::optional<std::size_t> umask_set;  ///< An index into Source::umask_sets.
  std::string raw_mask_field;            ///< The field that `:0xHEX` sets; empty if the event takes none.
};

}  // namespace pmudb
