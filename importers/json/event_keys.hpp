#pragma once

#include <cstdint>
#include <string_view>

namespace pmudb::importers::json {

/// What a key of an event's object is for. perf's files are made from Intel's, so one list serves both.
struct EventKey {
  enum class Role : std::uint8_t {
    field,     ///< Its number goes into `field`.
    encoding,  ///< It takes part in the encoding, by a rule of its own.
    column,    ///< Records have a member for it.
    property,  ///< It does not affect the encoding.
    unknown,   ///< It may affect the encoding.
  };

  std::string_view name;
  Role role = Role::unknown;
  std::string_view field;
};

[[nodiscard]] EventKey event_key(std::string_view name);

/// Whether it is one of the ways in which files say "nothing": "", 0, 0x00, null, na and the like.
[[nodiscard]] bool says_nothing(std::string_view text);

}  // namespace pmudb::importers::json
