#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "importers/c/lexer.hpp"

namespace pmudb::importers::c {

/// The macros of one translation unit. The tokens that it makes live as long as it does.
class Macros {
 public:
  /// `definition` is what follows `#define`, and must outlive this object.
  void define(std::span<const Token> definition);
  void undefine(std::string_view name) { macros_.erase(name); }
  [[nodiscard]] bool is_defined(std::string_view name) const { return macros_.contains(name); }
  /// Sorted.
  [[nodiscard]] std::vector<std::string_view> names_with_prefix(std::string_view prefix) const;

  /// Appends `tokens`, which hold no directive, with their macros expanded. What a macro gives has the place
  /// of its call. A call that is left open or has the wrong number of arguments stays as it is. Throws Error
  /// (limit) past the limits of limits.hpp.
  void expand(std::span<const Token> tokens, std::vector<Token>& output) { expand(tokens, output, 0); }
  /// Counts a token against those limits.
  void charge(const Token& token);

 private:
  struct Macro {
    std::span<const Token> body;
    std::vector<std::string_view> parameters;
    bool takes_arguments = false;
    bool is_variadic = false;
    bool is_expanding = false;
  };
  class Input;
  using Arguments = std::vector<std::vector<Token>>;

  void expand(std::span<const Token> tokens, std::vector<Token>& output, int depth);
  bool read_arguments(const Macro& macro, Input& input, Arguments& arguments);
  std::vector<Token> substitute(const Macro& macro, const Arguments& arguments, int depth);
  Token stringify(const std::vector<Token>& argument, const Token& hash);
  void paste(std::vector<Token>& left, std::span<const Token> right);

  std::unordered_map<std::string_view, Macro> macros_;
  std::deque<std::string> made_texts_;
  std::size_t tokens_charged_ = 0;
  std::size_t bytes_charged_ = 0;
};

}  // namespace pmudb::importers::c
