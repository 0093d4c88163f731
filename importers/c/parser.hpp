#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "importers/c/expression.hpp"

namespace pmudb::importers::c {

/// An initializer, or an item of one.
struct Value {
  enum class Kind {
    number,
    string,
    name,  ///< An enumerator, which has a `number` too, or anything else that is named: an array, a function.
    list,
    unknown,  ///< It could not be evaluated.
  };

  Kind kind = Kind::unknown;
  std::optional<std::uint64_t> number;
  std::string text;          ///< A string's content, a name, or why it is unknown.
  std::vector<Value> items;  ///< A list's; where they have `[index] =`, in the order of that.
  std::string member;        ///< What designates it: "code", "filters[0]", "encoder[OS_NONE]"; or empty.
  const Token* start = nullptr;

  /// The last item with that `member`; null if there is none.
  [[nodiscard]] const Value* find(std::string_view name) const;
};

/// A variable with an initializer in braces.
struct Variable {
  std::string_view type;  ///< Empty, as is the name, for items that stand in a file with no declaration.
  std::string_view name;
  Value value;
  /// If the initializer is never closed, the place where it breaks off. An item that is open there is left
  /// out.
  const Token* cut_off_at = nullptr;
};

/// What a translation unit defines. It points into the unit's tokens.
struct Definitions {
  std::vector<Variable> variables;
  std::unordered_map<std::string_view, std::span<const Token>> function_bodies;
  Scope scope;
};

/// Reads preprocessed tokens, passing over all that is no enum, function or variable in braces. What it
/// cannot evaluate becomes an unknown Value. Throws Error (limit) past kMaxNesting.
[[nodiscard]] Definitions parse(std::span<const Token> tokens);

}  // namespace pmudb::importers::c
