#pragma once

#include <span>
#include <string>
#include <vector>

#include "importers/libpfm/record.hpp"

namespace pmudb::importers::libpfm {

// CPU ids, as CpuModel::id_patterns takes them. A PMU for which none can be read is bound by its name.

/// From a descriptor's `cpu_family` and `cpu_models`, if nothing else decides.
[[nodiscard]] std::vector<std::string> ids_of_model_list(Record& descriptor);

/// From a function that only switches on an Intel model, or only compares an Arm implementer and part.
[[nodiscard]] std::vector<std::string> ids_of_function(std::span<const c::Token> body);

}  // namespace pmudb::importers::libpfm
