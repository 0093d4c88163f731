#include "importers/c/preprocessor.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "importers/c/expression.hpp"
#include "importers/c/limits.hpp"

namespace pmudb::importers::c {
namespace {

using TokenSpan = std::span<const Token>;

enum class Branch { taken, sought, passed };  ///< Of an #if: this one holds, none has yet, or none will.

Token truth_token(Token token, bool holds) {
  token.kind = Token::Kind::number;
  token.text = holds ? "1" : "0";
  return token;
}

class Preprocessor {
 public:
  Preprocessor(Files& files, Macros& macros, std::vector<Token>& output)
      : files_(files), macros_(macros), output_(output) {}

  void read(const std::vector<Token>& file, std::size_t depth) {
    std::vector<Branch> branches;
    const Token* const last = &file.back();
    for (const Token* start = file.data(); start != last;) {
      const bool is_directive = start->is('#') && start->starts_line;
      const Token* end = start + 1;
      while (end != last && !(end->starts_line && (is_directive || end->is('#')))) {
        ++end;
      }
      const bool is_live = branches.empty() || branches.back() == Branch::taken;
      if (!is_directive && is_live) {
        macros_.expand({start, end}, output_);
      } else {
        std::for_each(start, end, [this](const Token& token) { macros_.charge(token); });
      }
      if (is_directive && end - start > 1 && !branch(start[1], {start + 2, end}, branches) && is_live) {
        obey(start[1], {start + 2, end}, depth);
      }
      start = end;
    }
    output_.push_back(*last);
  }

 private:
  /// Returns false if the directive is no part of an #if.
  bool branch(const Token& directive, TokenSpan operands, std::vector<Branch>& branches) {
    const std::string_view name = directive.text;
    const auto decide = [&] { return holds(directive, operands) ? Branch::taken : Branch::sought; };
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      branches.push_back(branches.empty() || branches.back() == Branch::taken ? decide() : Branch::passed);
    } else if (name != "else" && name != "elif" && name != "endif") {
      return false;
    } else if (branches.empty()) {
      fail(ErrorKind::bad_input, "{}: #{} has no #if", directive.place(), name);
    } else if (name == "endif") {
      branches.pop_back();
    } else {
      branches.back() = branches.back() == Branch::sought ? decide() : Branch::passed;
    }
    return true;
  }

  bool holds(const Token& directive, TokenSpan operands) {
    if (directive.text == "else") {
      return true;
    }
    if (directive.text.ends_with("def") && !operands.empty()) {
      return macros_.is_defined(operands[0].text) == (directive.text == "ifdef");
    }
    std::vector<Token> condition;
    bool asks_if_defined = false;
    for (const Token& token : operands) {
      if (token.text == "defined") {
        asks_if_defined = true;
      } else if (asks_if_defined && token.kind == Token::Kind::name) {
        condition.push_back(truth_token(token, macros_.is_defined(token.text)));
        asks_if_defined = false;
      } else {
        condition.push_back(token);
      }
    }
    std::vector<Token> expanded;
    macros_.expand(condition, expanded);
    for (Token& token : expanded) {
      token = token.kind == Token::Kind::name ? truth_token(token, false) : token;
    }
    const Evaluated result = evaluate(expanded, {});
    if (!result.number) {
      fail(ErrorKind::bad_input, "{}: #{} cannot be decided: {}", directive.place(), directive.text,
           result.problem);
    }
    return *result.number != 0;
  }

  void obey(const Token& directive, TokenSpan operands, std::size_t depth) {
    if (directive.text == "define") {
      macros_.define(operands);
    } else if (directive.text == "undef" && !operands.empty()) {
      macros_.undefine(operands[0].text);
    } else if (directive.text == "include") {
      std::string name;
      for (const Token& token : operands) {
        name += token.text;
      }
      const auto* file =
          name.size() > 2 ? files_.include(name.substr(1, name.size() - 2), *directive.file) : nullptr;
      if (file != nullptr && depth == kMaxIncludeDepth) {
        fail(ErrorKind::limit, "{}: includes are nested deeper than the limit of {}; does {} include itself?",
             directive.place(), kMaxIncludeDepth, name);
      }
      if (file != nullptr) {
        read(*file, depth + 1);
      }
    }
  }

  Files& files_;
  Macros& macros_;
  std::vector<Token>& output_;
};

}  // namespace

void preprocess(const std::vector<Token>& file, Files& files, Macros& macros, std::vector<Token>& output) {
  Preprocessor(files, macros, output).read(file, 0);
}

}  // namespace pmudb::importers::c
