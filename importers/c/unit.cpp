#include "importers/c/unit.hpp"

#include "importers/c/preprocessor.hpp"

namespace pmudb::importers::c {

Unit::Unit(Files& files, const std::vector<const std::vector<Token>*>& sources) {
  for (const auto* source : sources) {
    preprocess(*source, files, macros_, tokens_);
  }
  definitions_ = parse(tokens_);
  for (const Variable& variable : definitions_.variables) {
    variables_by_name_[variable.name] = &variable;
  }
}

const Variable* Unit::variable(std::string_view name) const {
  const auto found = variables_by_name_.find(name);
  return found == variables_by_name_.end() ? nullptr : found->second;
}

std::optional<std::uint64_t> Unit::constant(std::string_view name) {
  const Token use{
      .text = name, .file = tokens_.back().file, .line = tokens_.back().line, .kind = Token::Kind::name};
  std::vector<Token> expanded;
  macros_.expand({&use, 1}, expanded);
  return evaluate(expanded, definitions_.scope).number;
}

}  // namespace pmudb::importers::c
