#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace pmudb {

/// An attr's config, config1 and config2.
using Configs = std::array<std::uint64_t, 3>;

/// A ready-made encoding: of an event by itself, or with one umask.
struct StoredCode {
  std::int64_t table_id = 0;
  std::int64_t event_id = 0;
  std::string name;
  Configs configs{};
  std::string description;
};

/// What the decoder reads of a catalog, besides the EventStore.
class CodeStore {
 public:
  virtual ~CodeStore() = default;

  /// The encodings of `tables` that have this config; those of a table in the order of its entries.
  [[nodiscard]] virtual std::vector<StoredCode> codes_equal_to(std::uint64_t config,
                                                               const std::vector<std::int64_t>& tables) = 0;
  /// Those of one table whose config has the same bits in `mask`.
  [[nodiscard]] virtual std::vector<StoredCode> codes_like(std::uint64_t config, std::uint64_t mask,
                                                           std::int64_t table) = 0;
  [[nodiscard]] virtual std::vector<std::int64_t> tables_having(std::uint64_t config) = 0;
  [[nodiscard]] virtual std::vector<std::string> core_layouts() = 0;
  /// The names of the CPUs that have a PMU with the table, sorted.
  [[nodiscard]] virtual std::vector<std::string> cpus_with_table(std::int64_t table) = 0;
};

}  // namespace pmudb
