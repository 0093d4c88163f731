#pragma once

#include <cstddef>

namespace pmudb {

// For the parser of formulas, and for importers that translate into its language.
inline constexpr std::size_t kMaxFormulaLength = std::size_t{128} << 10;
inline constexpr unsigned kMaxFormulaNesting = 200;

}  // namespace pmudb
