#pragma once

#include "engine/encode/draft.hpp"

namespace pmudb::encode {

/// Checks the draft's named umasks and raw mask against the rules of their set, and adds the defaults.
/// Throws Error, naming the rule and the way out, if one refuses.
[[nodiscard]] Miss complete_umasks(Draft& draft);

}  // namespace pmudb::encode
