#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/layout.hpp"

namespace pmudb {

/// A file of a PMU's events/ folder.
struct KernelAlias {
  std::string name;
  std::string terms;  ///< "event=0xcd,umask=0x1,ldlat=3"
  double scale = 1;
  std::string unit;
};

/// A folder of /sys/bus/event_source/devices.
struct KernelPmu {
  std::string name;
  std::uint32_t type = 0;
  std::vector<Field> fields;
  bool is_core = false;
  /// The CPUs that a core PMU covers, or those on which to open an uncore PMU; empty for all of them.
  std::vector<unsigned> cpus;
  bool has_cpumask = false;  ///< It counts for a whole package or die, never for a task.
  std::string identifier;
  std::string cpu_id;  ///< On Arm, the MIDR of the cores that a core PMU covers.
};

/// What a running kernel says of its PMUs. Parts are read when first asked for, and then kept.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Sorted, with box numbers in numeric order.
  [[nodiscard]] virtual const std::vector<std::string>& pmu_names() = 0;
  /// Null if there is none of that name. The pointer lives as long as this object.
  [[nodiscard]] virtual const KernelPmu* pmu(std::string_view name) = 0;
  [[nodiscard]] virtual const std::vector<std::string>& alias_names(std::string_view pmu) = 0;
  /// `name` is one of alias_names(pmu).
  [[nodiscard]] virtual KernelAlias alias(std::string_view pmu, std::string_view name) = 0;
  /// Empty if there is no such tracepoint. Throws Error (system) if it exists but its id cannot be read.
  [[nodiscard]] virtual std::optional<std::uint64_t> tracepoint(std::string_view subsystem,
                                                                std::string_view name) = 0;
  /// The id of the machine's CPU, as EventStore::find_cpu takes it; several on an Arm with several core
  /// types. None if it cannot be told.
  [[nodiscard]] virtual std::vector<std::string> cpu_ids() = 0;
};

}  // namespace pmudb
