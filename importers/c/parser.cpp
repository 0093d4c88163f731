#include "importers/c/parser.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/model/fail.hpp"
#include "importers/c/limits.hpp"

namespace pmudb::importers::c {
namespace {

int nesting_change(const Token& token) {
  if (token.kind != Token::Kind::punctuator) {
    return 0;
  }
  const char c = token.text[0];
  return static_cast<int>(c == '(' || c == '[' || c == '{') -
         static_cast<int>(c == ')' || c == ']' || c == '}');
}

class Parser {
 public:
  explicit Parser(std::span<const Token> tokens) : at_(tokens.data()), last_(&tokens.back()) {}

  Definitions parse() {
    const Token* statement = at_;
    while (at_ != last_) {
      if (at_->is(';') || at_->kind == Token::Kind::end_of_file) {
        statement = ++at_;
      } else if (at_->is('{')) {
        read_braces({statement, at_});
        statement = at_;
      } else {
        ++at_;
      }
    }
    return std::move(definitions_);
  }

 private:
  /// `head` is what stands before the brace in its statement.
  void read_braces(std::span<const Token> head) {
    const auto is_enum = [](const Token& token) { return token.text == "enum"; };
    const Token* open = at_;
    if (head.empty()) {
      read_bare_items();
    } else if (head.back().is('=')) {
      read_variable(head);
    } else if (head.back().is(')')) {
      skip_braces();
      const auto parameters = std::ranges::find(head, "(", &Token::text);
      if (parameters != head.begin()) {
        definitions_.function_bodies[parameters[-1].text] = {open, at_};
      }
    } else if (std::ranges::any_of(head, is_enum)) {
      read_enum();
    } else {
      skip_braces();
    }
  }

  void skip_braces() {
    int open = 0;
    do {
      open += static_cast<int>(at_->is('{')) - static_cast<int>(at_->is('}'));
      ++at_;
    } while (open > 0 && at_->kind != Token::Kind::end_of_file);
  }

  /// Takes the tokens up to the comma or bracket that ends an expression.
  std::span<const Token> take_expression() {
    const Token* start = at_;
    for (int open = 0; at_->kind != Token::Kind::end_of_file && !at_->is(';'); ++at_) {
      const int change = nesting_change(*at_);
      if (open == 0 && (at_->is(',') || at_->is('}') || at_->is(']'))) {
        break;
      }
      open = std::max(open + change, 0);
    }
    return {start, at_};
  }

  void read_enum() {
    std::optional<std::uint64_t> next = 0;
    do {
      ++at_;
      const auto item = take_expression();
      if (item.size() > 1) {
        next = evaluate(item.subspan(2), definitions_.scope).number;
      }
      if (!item.empty() && next) {
        definitions_.scope.enumerators[item[0].text] = (*next)++;
      }
    } while (at_->is(','));
  }

  void read_variable(std::span<const Token> head) {
    const auto bracket = std::ranges::find(head, "[", &Token::text);
    auto name = bracket == head.end() ? head.end() - 1 : bracket;
    Variable variable;
    for (std::string_view* word : {&variable.name, &variable.type}) {
      while (name != head.begin() && word->empty()) {
        --name;
        *word = name->kind == Token::Kind::name && name->text != "const" ? name->text : "";
      }
    }
    table_file_ = at_->file;
    const std::uint64_t length = read_list(variable.value, 0);
    variable.cut_off_at = std::exchange(cut_off_at_, nullptr);
    definitions_.scope.array_lengths[variable.name] = length;
    definitions_.variables.push_back(std::move(variable));
  }

  /// "{...}, {...}," as in an excerpt of a table.
  void read_bare_items() {
    Variable variable{.value = {.kind = Value::Kind::list, .start = at_}};
    table_file_ = at_->file;
    while (at_->is('{') && cut_off_at_ == nullptr) {
      read_list(variable.value.items.emplace_back(), 1);
      at_ += at_->is(',') ? 1 : 0;
    }
    variable.cut_off_at = std::exchange(cut_off_at_, nullptr);
    if (variable.cut_off_at != nullptr) {
      variable.value.items.pop_back();
    }
    definitions_.variables.push_back(std::move(variable));
  }

  /// Passes the ends of files that the table includes. Returns whether the table breaks off here.
  bool breaks_off() {
    while (at_ != last_ && at_->kind == Token::Kind::end_of_file && at_->file != table_file_) {
      ++at_;
    }
    if (at_->kind == Token::Kind::end_of_file || at_->is(';')) {
      cut_off_at_ = at_;
    }
    return cut_off_at_ != nullptr;
  }

  /// Returns the length that an array with this initializer has.
  std::uint64_t read_list(Value& list, int depth) {
    if (depth > kMaxNesting) {
      fail(ErrorKind::limit, "{}: braces are nested deeper than the limit of {}", at_->place(), kMaxNesting);
    }
    list.kind = Value::Kind::list;
    list.start = at_++;
    std::vector<std::uint64_t> indexes;
    while (!breaks_off() && !at_->is('}')) {
      std::uint64_t index = indexes.empty() ? 0 : indexes.back() + 1;
      Value item = read_item(index, depth);
      if (cut_off_at_ != nullptr || (item.kind != Value::Kind::list && breaks_off())) {
        break;
      }
      list.items.push_back(std::move(item));
      indexes.push_back(index);
      at_ += at_->is(',') || at_->is(']') ? 1 : 0;
    }
    at_ += cut_off_at_ == nullptr ? 1 : 0;
    if (std::ranges::adjacent_find(indexes, std::greater_equal()) != indexes.end()) {
      std::map<std::uint64_t, Value> ordered;
      for (std::size_t i = 0; i < indexes.size(); ++i) {
        ordered[indexes[i]] = std::move(list.items[i]);
      }
      list.items.clear();
      for (auto& item : ordered) {
        list.items.push_back(std::move(item.second));
      }
    }
    return indexes.empty() ? 0 : *std::ranges::max_element(indexes) + 1;
  }

  /// Reads ".member[2] =" or "[2] =", if that is next. The second sets `index`.
  std::string read_designator(std::uint64_t& index) {
    std::string member;
    const Token* start = at_;
    while (at_->is('[') || (at_->is('.') && at_[1].kind == Token::Kind::name)) {
      if (at_->is('.')) {
        member.append(member.empty() ? "" : ".").append(at_[1].text);
        at_ += 2;
        continue;
      }
      ++at_;
      const Value subscript = scalar(take_expression());
      at_ += at_->is(']') ? 1 : 0;
      if (!member.empty()) {
        const bool is_number = subscript.kind == Value::Kind::number;
        member += fmt::format("[{}]", is_number ? std::to_string(*subscript.number) : subscript.text);
      } else {
        index = subscript.number.value_or(index);
      }
    }
    if (at_ != start && at_->is('=')) {
      ++at_;
      return member;
    }
    at_ = start;
    return "";
  }

  Value read_item(std::uint64_t& index, int depth) {
    const Token* start = at_;
    std::string member = read_designator(index);
    Value item;
    if (at_->is('{')) {
      read_list(item, depth + 1);
    } else {
      item = scalar(take_expression());
    }
    item.member = std::move(member);
    item.start = start;
    return item;
  }

  [[nodiscard]] Value scalar(std::span<const Token> tokens) const {
    while (tokens.size() > 2 && tokens.front().is('(') && tokens.back().is(')') &&
           (tokens.size() == 3 || tokens[1].kind == Token::Kind::string)) {
      tokens = tokens.subspan(1, tokens.size() - 2);
    }
    if (tokens.size() == 2 && tokens[0].is('&')) {
      tokens = tokens.subspan(1);
    }
    Value value;
    const auto is_string = [](const Token& token) { return token.kind == Token::Kind::string; };
    if (!tokens.empty() && std::ranges::all_of(tokens, is_string)) {
      value.kind = Value::Kind::string;
      for (const Token& token : tokens) {
        value.text += unquote(token.text);
      }
      return value;
    }
    Evaluated evaluated = evaluate(tokens, definitions_.scope);
    value.number = evaluated.number;
    if (tokens.size() == 1 && tokens[0].kind == Token::Kind::name) {
      value.kind = Value::Kind::name;
      value.text = tokens[0].text;
    } else {
      value.kind = value.number ? Value::Kind::number : Value::Kind::unknown;
      value.text = std::move(evaluated.problem);
    }
    return value;
  }

  const Token* at_;
  const Token* last_;
  const TextFile* table_file_ = nullptr;
  const Token* cut_off_at_ = nullptr;
  Definitions definitions_;
};

}  // namespace

const Value* Value::find(std::string_view name) const {
  for (std::size_t i = items.size(); i > 0; --i) {
    if (items[i - 1].member == name) {
      return &items[i - 1];
    }
  }
  return nullptr;
}

Definitions parse(std::span<const Token> tokens) { return Parser(tokens).parse(); }

}  // namespace pmudb::importers::c
