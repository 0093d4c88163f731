#pragma once

#include <string>
#include <vector>

#include "engine/api/session.hpp"
#include "pmudb/encoding.hpp"
#include "pmudb/options.hpp"
#include "pmudb/schedule.hpp"

namespace pmudb::api {

/// Places `events`, which were encoded for `target`, on counters, in as few groups as it can find. Events
/// with one `group` number stay together if they fit, so the numbers of separate strings must be made to
/// differ.
///
/// Throws Error: bad_combination if an event fits on no counter even by itself, or the events are of
/// different CPUs; limit past schedule::kMaxEvents.
[[nodiscard]] Schedule schedule_events(Session& session, const Target& target, std::vector<Encoding> events,
                                       const ScheduleOptions& options = {});

/// The groups as `perf stat -e` takes them: "{a,b},{c,d}". Empty if perf cannot count one of the events.
[[nodiscard]] std::string perf_string(const Schedule& schedule);

}  // namespace pmudb::api
