#pragma once

#include "engine/encode/event_string.hpp"
#include "pmudb/encoding.hpp"

namespace pmudb::encode {

[[nodiscard]] inline bool is_breakpoint(const EventItem& item) {
  return item.head == "mem" && item.attributes.starts_with(':');
}

/// Encodes mem:ADDRESS[/LENGTH][:rwx][:modifiers]. Throws Error.
[[nodiscard]] Encoding encode_breakpoint(const EventItem& item);

}  // namespace pmudb::encode
