#include "importers/formula_text.hpp"

#include "engine/model/fail.hpp"
#include "engine/model/formula_limits.hpp"

namespace pmudb::importers {
namespace {

bool is_formula_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

}  // namespace

std::string formula_name(std::string_view name) {
  // It would read as a number or a keyword.
  const bool is_taken = name.find_first_not_of("0123456789.eE") == std::string_view::npos || name == "if" ||
                        name == "else" || name == "NaN";
  std::string text;
  for (const char c : name) {
    if (c == '/') {
      text += '@';
      continue;
    }
    if ((is_taken && text.empty()) || !(is_formula_word_character(c) || c == ':')) {
      text += '\\';
    }
    text += c;
  }
  return text;
}

std::string replace_words(std::string_view formula,
                          const std::function<std::string(std::string_view)>& replace) {
  std::string text;
  for (std::size_t at = 0; at < formula.size();) {
    const char c = formula[at];
    std::size_t end = at + 1;
    if (c == '#' || is_formula_word_character(c)) {
      while (end < formula.size() && is_formula_word_character(formula[end])) {
        ++end;
      }
      text += replace(formula.substr(at, end - at));
    } else if (c == ')' && text.ends_with(' ')) {
      text.back() = c;
    } else if (c != ' ' || !(text.ends_with('(') || text.ends_with(' '))) {
      text += c;
    }
    if (text.size() > kMaxFormulaLength) {
      fail(ErrorKind::limit, "the formula is longer than {} characters", kMaxFormulaLength);
    }
    at = end;
  }
  return text;
}

}  // namespace pmudb::importers
