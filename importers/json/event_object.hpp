#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/model/event.hpp"
#include "importers/json/document.hpp"

namespace pmudb::importers::json {

/// An event as JSON has it: whole, under its dotted name.
struct FlatEvent {
  Entry entry;  ///< Its `code` is the event select.
  std::uint64_t umask = 0;
  std::string device;
};

/// Reads an object of perf's or Intel's files that has an EventName; the location is left to the caller.
/// Whatever may affect the encoding and is not understood becomes the entry's refusal.
[[nodiscard]] FlatEvent read_event_object(const Value& object, std::string device);

}  // namespace pmudb::importers::json
