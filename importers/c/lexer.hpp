#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "importers/source_tree.hpp"

namespace pmudb::importers::c {

struct Token {
  enum class Kind : std::uint8_t {
    name,
    number,
    string,  ///< With its quotes and escapes.
    punctuator,
    other,  ///< A character constant, or a string that its line leaves open.
    end_of_file,
    end_of_macro,  ///< Never leaves the preprocessor.
  };

  std::string_view text;
  const TextFile* file = nullptr;
  int line = 0;
  Kind kind = Kind::end_of_file;
  bool starts_line = false;
  bool follows_space = false;
  bool never_expands = false;  ///< A macro's name that was met inside its own expansion.

  [[nodiscard]] bool is(char punctuator) const {
    return kind == Kind::punctuator && text.size() == 1 && text[0] == punctuator;
  }
  /// "file.h:12"
  [[nodiscard]] std::string place() const;
};

/// The tokens of `text`, which they point into, and then an end_of_file. Any text has tokens.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, const TextFile* file);

/// What a string token stands for.
[[nodiscard]] std::string unquote(std::string_view literal);

/// If `text` is a listing whose lines start with rising numbers, blanks them out. Lines stay where they are.
void blank_line_numbers(std::string& text);

}  // namespace pmudb::importers::c
