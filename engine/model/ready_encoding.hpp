#pragma once

#include <cstdint>
#include <optional>

namespace pmudb {

/// The encoding of an event of a table, by itself or with one umask, as the catalog stores it.
struct ReadyEncoding {
  std::size_t event = 0;             ///< An index into the table's events.
  std::optional<std::size_t> umask;  ///< An index into the umasks of the event's set.
  std::uint64_t config = 0;          ///< Of the attr; where perf has no driver, the first register.
  std::uint64_t config1 = 0;
  std::uint64_t config2 = 0;
};

}  // namespace pmudb
