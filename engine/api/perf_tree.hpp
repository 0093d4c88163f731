#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/api/scope.hpp"

namespace pmudb::api {

/// Events in the form of perf's pmu-events folder.
struct PerfTree {
  std::map<std::string, std::string> files;  ///< By their paths: "arch/x86/mapfile.csv".
  std::vector<std::string> warnings;
};

/// Each scope is one CPU's, whose events come from the first source that has any.
/// Throws Error (not_encodable) if not one event can be written.
[[nodiscard]] PerfTree perf_tree_of(Session& session, const std::vector<Scope>& scopes);

}  // namespace pmudb::api
