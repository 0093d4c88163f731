#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "importers/c/files.hpp"
#include "importers/c/macros.hpp"
#include "importers/c/parser.hpp"

namespace pmudb::importers::c {

/// One C file with what it includes, read as a compiler would read it. It must not outlive its Files.
class Unit {
 public:
  /// Reads `sources`, one after the other, as one unit. Throws as preprocess() and parse() do.
  Unit(Files& files, const std::vector<const std::vector<Token>*>& sources);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  [[nodiscard]] const std::vector<Variable>& variables() const { return definitions_.variables; }
  /// Null if there is none of that name.
  [[nodiscard]] const Variable* variable(std::string_view name) const;
  [[nodiscard]] const auto& function_bodies() const { return definitions_.function_bodies; }
  /// The value of a macro or an enumerator at the end of the unit; empty if it is no number.
  [[nodiscard]] std::optional<std::uint64_t> constant(std::string_view name);
  [[nodiscard]] const Macros& macros() const { return macros_; }

 private:
  Macros macros_;
  std::vector<Token> tokens_;
  Definitions definitions_;
  std::unordered_map<std::string_view, const Variable*> variables_by_name_;
};

}  // namespace pmudb::importers::c
