#pragma once

#include <cstdio>

#include "engine/api/measuring.hpp"

// What `measure` found, for people.
namespace pmudb::cli {

void print_interval(std::uint64_t end_ns, const api::Tally& tally, std::FILE* stream);

void print_measurement(const api::MeasureRequest& request, const api::Measurement& measurement,
                       std::FILE* stream);

}  // namespace pmudb::cli
