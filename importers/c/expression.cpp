#include "importers/c/expression.hpp"

#include <algorithm>
#include <array>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"
#include "importers/c/limits.hpp"

namespace pmudb::importers::c {
namespace {

using Number = std::uint64_t;
using Result = std::optional<Number>;

struct Operator {
  std::string_view text;
  int precedence;
  Result (*apply)(Number, Number);
};

/// Differences may be negative, so the order is that of signed numbers.
constexpr bool is_less(Number a, Number b) {
  return static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b);
}

constexpr std::array<Operator, 18> kOperators{{
    {"|", 3, [](Number a, Number b) -> Result { return a | b; }},
    {"<<", 8, [](Number a, Number b) { return b < 64 ? Result(a << b) : std::nullopt; }},
    {">>", 8, [](Number a, Number b) { return b < 64 ? Result(a >> b) : std::nullopt; }},
    {"+", 9, [](Number a, Number b) -> Result { return a + b; }},
    {"-", 9, [](Number a, Number b) -> Result { return a - b; }},
    {"*", 10, [](Number a, Number b) -> Result { return a * b; }},
    {"/", 10, [](Number a, Number b) { return b != 0 ? Result(a / b) : std::nullopt; }},
    {"%", 10, [](Number a, Number b) { return b != 0 ? Result(a % b) : std::nullopt; }},
    {"&", 5, [](Number a, Number b) -> Result { return a & b; }},
    {"^", 4, [](Number a, Number b) -> Result { return a ^ b; }},
    {"||", 1, [](Number a, Number b) -> Result { return a != 0 || b != 0; }},
    {"&&", 2, [](Number a, Number b) -> Result { return a != 0 && b != 0; }},
    {"==", 6, [](Number a, Number b) -> Result { return a == b; }},
    {"!=", 6, [](Number a, Number b) -> Result { return a != b; }},
    {"<", 7, [](Number a, Number b) -> Result { return is_less(a, b); }},
    {">", 7, [](Number a, Number b) -> Result { return is_less(b, a); }},
    {"<=", 7, [](Number a, Number b) -> Result { return !is_less(b, a); }},
    {">=", 7, [](Number a, Number b) -> Result { return !is_less(a, b); }},
}};

Result literal_value(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("uUlL") + 1);
  if (text.size() < 2 || text[0] != '0' || to_lower(text[1]) == 'x') {
    return parse_number(text);
  }
  return to_lower(text[1]) == 'b' ? parse_digits(text.substr(2), 2) : parse_digits(text, 8);
}

class Evaluator {
 public:
  Evaluator(std::span<const Token> tokens, const Scope& scope) : rest_(tokens), scope_(scope) {}

  Evaluated evaluate() {
    const Number number = conditional(0);
    if (!rest_.empty()) {
      unexpected();
    }
    return {problem_.empty() ? Result(number) : std::nullopt, problem_};
  }

 private:
  /// Keeps the first problem, and ends the reading.
  Number give_up(std::string problem) {
    if (problem_.empty()) {
      problem_ = std::move(problem);
    }
    rest_ = {};
    return 0;
  }

  Number unexpected() {
    return give_up(rest_.empty() ? "the value is incomplete"
                                 : fmt::format("'{:.40}' is not understood here", rest_[0].text));
  }

  const Token& take() {
    const Token& token = rest_[0];
    rest_ = rest_.subspan(1);
    return token;
  }

  bool accept(std::string_view text) {
    const bool found = !rest_.empty() && rest_[0].text == text;
    if (found) {
      take();
    }
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      unexpected();
    }
  }

  Number conditional(int depth) {
    const Number condition = binary(1, depth);
    if (!accept("?")) {
      return condition;
    }
    const Number yes = conditional(depth + 1);
    expect(":");
    const Number no = conditional(depth + 1);
    return condition != 0 ? yes : no;
  }

  Number binary(int lowest_precedence, int depth) {
    Number left = unary(depth);
    while (!rest_.empty()) {
      const auto* found = std::ranges::find(kOperators, rest_[0].text, &Operator::text);
      if (found == kOperators.end() || found->precedence < lowest_precedence) {
        break;
      }
      take();
      const Result result = found->apply(left, binary(found->precedence + 1, depth));
      left = result ? *result : give_up(fmt::format("the right side of '{}' is out of range", found->text));
    }
    return left;
  }

  /// After `sizeof`: "(array) / sizeof(anything)".
  Number array_length() {
    expect("(");
    const std::string_view array = rest_.empty() ? "" : take().text;
    for (const char* text : {")", "/", "sizeof", "("}) {
      expect(text);
    }
    for (int open = 1; open > 0 && !rest_.empty();) {
      const Token& token = take();
      open += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    }
    const auto found = scope_.array_lengths.find(array);
    return found == scope_.array_lengths.end() ? give_up(fmt::format("there is no array {}", array))
                                               : found->second;
  }

  Number unary(int depth) {
    if (rest_.empty() || rest_[0].kind == Token::Kind::string || rest_[0].kind == Token::Kind::other) {
      return unexpected();
    }
    const Token& token = take();
    if (depth > kMaxNesting) {
      fail(ErrorKind::limit, "{}: the expression is nested deeper than the limit of {}", token.place(),
           kMaxNesting);
    }
    if (token.kind == Token::Kind::number) {
      const Result value = literal_value(token.text);
      return value ? *value : give_up(fmt::format("{} is no 64-bit integer", token.text.substr(0, 40)));
    }
    if (token.kind == Token::Kind::name) {
      const auto found = scope_.enumerators.find(token.text);
      if (found != scope_.enumerators.end()) {
        return found->second;
      }
      return token.text == "sizeof" ? array_length() : give_up(fmt::format("{} is not defined", token.text));
    }
    if (token.is('(')) {
      const Number inner = conditional(depth + 1);
      expect(")");
      return inner;
    }
    switch (token.text.size() == 1 ? token.text[0] : '\0') {
      case '~': return ~unary(depth + 1);
      case '-': return 0 - unary(depth + 1);
      case '+': return unary(depth + 1);
      case '!': return unary(depth + 1) == 0 ? 1 : 0;
      default: return give_up(fmt::format("'{}' is not understood here", token.text));
    }
  }

  std::span<const Token> rest_;
  const Scope& scope_;
  std::string problem_;
};

}  // namespace

Evaluated evaluate(std::span<const Token> tokens, const Scope& scope) {
  return Evaluator(tokens, scope).evaluate();
}

}  // namespace pmudb::importers::c
