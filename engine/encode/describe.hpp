#pragma once

#include "engine/encode/candidate.hpp"
#include "pmudb/encoding.hpp"

namespace pmudb::encode {

/// All that there is to say of an answer.
[[nodiscard]] Encoding describe(const Answer& answer);

}  // namespace pmudb::encode
