#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "importers/c/lexer.hpp"

namespace pmudb::importers::c {

/// The names that an expression may use.
struct Scope {
  std::unordered_map<std::string_view, std::uint64_t> enumerators;
  std::unordered_map<std::string_view, std::uint64_t> array_lengths;  ///< For `sizeof(array) / sizeof(...)`.
};

struct Evaluated {
  std::optional<std::uint64_t> number;
  std::string problem;  ///< Why there is no number.
};

/// Evaluates a constant expression whose macros are expanded, in 64 unsigned bits.
/// Throws Error (limit) past kMaxNesting.
[[nodiscard]] Evaluated evaluate(std::span<const Token> tokens, const Scope& scope);

}  // namespace pmudb::importers::c
