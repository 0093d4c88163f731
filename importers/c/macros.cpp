#include "importers/c/macros.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "importers/c/limits.hpp"

namespace pmudb::importers::c {

/// The tokens that are yet to be scanned: first what macros gave, then the rest of the text.
class Macros::Input {
 public:
  Input(std::span<const Token> text, Macros& macros) : text_(text), macros_(macros) {}

  /// Null at the end. A macro may expand again once all that it gave has been passed.
  const Token* peek() {
    while (!pending_.empty() && pending_.back().kind == Token::Kind::end_of_macro) {
      macros_.macros_.at(pending_.back().text).is_expanding = false;
      pending_.pop_back();
    }
    if (!pending_.empty()) {
      return &pending_.back();
    }
    return next_ == text_.size() ? nullptr : &text_[next_];
  }

  /// After a peek() that was not null. Sets `macro` to the one that the token calls, if any.
  Token take(Macro*& macro) {
    Token token = pending_.empty() ? text_[next_++] : pending_.back();
    if (!pending_.empty()) {
      pending_.pop_back();
    }
    macros_.charge(token);
    macro = nullptr;
    if (token.kind == Token::Kind::name && !token.never_expands) {
      if (const auto found = macros_.macros_.find(token.text); found != macros_.macros_.end()) {
        token.never_expands = found->second.is_expanding;
        macro = token.never_expands ? nullptr : &found->second;
      }
    }
    return token;
  }

  void push(const std::vector<Token>& tokens) {
    pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
  }

 private:
  std::span<const Token> text_;
  std::size_t next_ = 0;
  std::vector<Token> pending_;
  Macros& macros_;
};

void Macros::define(std::span<const Token> definition) {
  if (definition.empty()) {
    return;
  }
  Macro macro;
  std::size_t at = 1;
  macro.takes_arguments = definition.size() > 1 && definition[1].is('(') && !definition[1].follows_space;
  for (; macro.takes_arguments && at < definition.size() && !definition[at - 1].is(')'); ++at) {
    if (definition[at].kind == Token::Kind::name) {
      macro.parameters.push_back(definition[at].text);
    } else if (definition[at].text == "...") {
      macro.is_variadic = true;
      if (definition[at - 1].kind != Token::Kind::name) {
        macro.parameters.emplace_back("__VA_ARGS__");
      }
    }
  }
  macro.body = definition.subspan(at);
  macros_.insert_or_assign(definition[0].text, std::move(macro));
}

std::vector<std::string_view> Macros::names_with_prefix(std::string_view prefix) const {
  std::vector<std::string_view> names;
  for (const auto& macro : macros_) {
    if (macro.first.starts_with(prefix)) {
      names.push_back(macro.first);
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

void Macros::charge(const Token& token) {
  bytes_charged_ += token.text.size();
  if (++tokens_charged_ > kMaxTokens || bytes_charged_ > kMaxTokenBytes) {
    fail(ErrorKind::limit,
         "{}: with its macros and includes, the file passes the limit of {} tokens or {} MiB", token.place(),
         kMaxTokens, kMaxTokenBytes >> 20);
  }
}

void Macros::expand(std::span<const Token> tokens, std::vector<Token>& output, int depth) {
  if (depth > kMaxNesting && !tokens.empty()) {
    fail(ErrorKind::limit, "{}: macro calls are nested deeper than the limit of {}", tokens[0].place(),
         kMaxNesting);
  }
  Input input(tokens, *this);
  while (input.peek() != nullptr) {
    Macro* macro = nullptr;
    const Token call = input.take(macro);
    Arguments arguments;
    if (macro == nullptr || (macro->takes_arguments && !read_arguments(*macro, input, arguments))) {
      output.push_back(call);
      continue;
    }
    std::vector<Token> result = substitute(*macro, arguments, depth);
    result.push_back({.text = call.text, .kind = Token::Kind::end_of_macro});
    for (Token& token : result) {
      token.file = call.file;
      token.line = call.line;
    }
    result.front().follows_space = call.follows_space;
    macro->is_expanding = true;
    input.push(result);
  }
}

/// Returns false, with the input as it was, if no proper call follows.
bool Macros::read_arguments(const Macro& macro, Input& input, Arguments& arguments) {
  if (input.peek() == nullptr || !input.peek()->is('(')) {
    return false;
  }
  Macro* ignored = nullptr;
  std::vector<Token> taken{input.take(ignored)};
  arguments.emplace_back();
  int open = 1;
  while (open > 0 && input.peek() != nullptr) {
    const Token& token = taken.emplace_back(input.take(ignored));
    open += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    if (open == 1 && token.is(',') && !(macro.is_variadic && arguments.size() == macro.parameters.size())) {
      arguments.emplace_back();
    } else if (open > 0) {
      arguments.back().push_back(token);
    }
  }
  if (macro.is_variadic && arguments.size() + 1 == macro.parameters.size()) {
    arguments.emplace_back();
  } else if (macro.parameters.empty() && taken.size() == 2) {
    arguments.clear();
  }
  if (open > 0 || arguments.size() != macro.parameters.size()) {
    input.push(taken);
    return false;
  }
  return true;
}

std::vector<Token> Macros::substitute(const Macro& macro, const Arguments& arguments, int depth) {
  const auto argument_at = [&](std::size_t at) -> const std::vector<Token>* {
    if (at >= macro.body.size() || macro.body[at].kind != Token::Kind::name) {
      return nullptr;
    }
    const auto found = std::find(macro.parameters.begin(), macro.parameters.end(), macro.body[at].text);
    return found == macro.parameters.end() ? nullptr : &arguments[found - macro.parameters.begin()];
  };
  std::vector<Token> result;
  std::vector<Token> piece;
  bool pastes = false;
  bool left_is_empty = true;
  for (std::size_t at = 0; at < macro.body.size(); ++at) {
    const Token& token = macro.body[at];
    if (token.text == "##") {
      pastes = true;
      continue;
    }
    piece.clear();
    const std::vector<Token>* argument = argument_at(at);
    if (token.is('#') && argument_at(at + 1) != nullptr) {
      piece.push_back(stringify(*argument_at(++at), token));
    } else if (argument == nullptr) {
      piece.push_back(token);
    } else if (pastes || (at + 1 < macro.body.size() && macro.body[at + 1].text == "##")) {
      piece = *argument;
    } else {
      expand(*argument, piece, depth + 1);
    }
    if (!piece.empty()) {
      piece.front().follows_space = token.follows_space;
    }
    for (const Token& added : piece) {
      charge(added);
    }
    if (pastes && !left_is_empty && !piece.empty()) {
      paste(result, piece);
    } else {
      result.insert(result.end(), piece.begin(), piece.end());
    }
    left_is_empty = piece.empty() && (!pastes || left_is_empty);
    pastes = false;
  }
  return result;
}

Token Macros::stringify(const std::vector<Token>& argument, const Token& hash) {
  std::string& text = made_texts_.emplace_back("\"");
  for (const Token& token : argument) {
    charge(token);
    if (token.follows_space && &token != argument.data()) {
      text += ' ';
    }
    for (const char c : token.text) {
      if (c == '"' || c == '\\') {
        text += '\\';
      }
      text += c;
    }
  }
  text += '"';
  return {.text = text, .file = hash.file, .line = hash.line, .kind = Token::Kind::string};
}

void Macros::paste(std::vector<Token>& left, std::span<const Token> right) {
  const Token last = left.back();
  left.pop_back();
  std::vector<Token> joined =
      tokenize(made_texts_.emplace_back(std::string(last.text).append(right[0].text)), last.file);
  joined.front().follows_space = last.follows_space;
  charge(joined.front());
  left.insert(left.end(), joined.begin(), joined.end() - 1);
  left.insert(left.end(), right.begin() + 1, right.end());
}

}  // namespace pmudb::importers::c
