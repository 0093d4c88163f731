#pragma once

#include <vector>

#include "importers/json/event_object.hpp"

namespace pmudb::importers::json {

/// Makes "A.B.C" the umask "B.C" of the event A, and appends the sets of umasks to `umask_sets`. Events keep
/// the order in which their names first appear.
[[nodiscard]] std::vector<Event> group_by_name(std::vector<FlatEvent> flat_events,
                                               std::vector<UmaskSet>& umask_sets);

}  // namespace pmudb::importers::json
