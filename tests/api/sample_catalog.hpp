#pragma once

#include <string>

namespace pmudb::test {

/// The path of a catalog that is made once, with three sources:
///   amd   libpfm's format, for amdzen1: FETCHES (NEAR is the default, FAR), STALLS (READ or WRITE), TICKS
///   zen   perf's JSON, for amdzen1: fetches.near, fetches.far (with another umask), only_json.one and .two
///   core  perf's JSON, for broadwell: LOADS.HIT, LOADS.MISS, OLD.NAME, ONE.A and ONE.B (both on counter 2
///   only)
[[nodiscard]] const std::string& sample_catalog();

}  // namespace pmudb::test
