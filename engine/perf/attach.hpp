#pragma once

#include <memory>
#include <vector>

#include "engine/perf/counters.hpp"
#include "engine/perf/descriptor.hpp"
#include "engine/perf/descriptor_room.hpp"

namespace pmudb::perf {

struct Attachment {
  std::unique_ptr<Counters> counters;
  /// Threads that started while the counters were being opened. Each is counted once or not at all.
  std::size_t doubtful_threads = 0;
};

/// Opens counters on every thread of running processes, and on those that they will start.
/// Throws Error (system) if a process does not exist.
[[nodiscard]] Attachment attach(const Machine& machine, const std::vector<Encoding>& events,
                                const std::vector<Group>& groups, const std::vector<int>& processes,
                                const DescriptorRoom& room);

/// A descriptor that can be read once the process has ended. Throws Error (system) if there is no such
/// process.
[[nodiscard]] Descriptor watch_process(int process);

[[nodiscard]] bool has_ended(const Descriptor& watched_process);

}  // namespace pmudb::perf
