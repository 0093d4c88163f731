#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "engine/model/source.hpp"
#include "importers/c/unit.hpp"
#include "importers/libpfm/vocabulary.hpp"

namespace pmudb::importers::libpfm {

/// Notes each issue of a source once, however many PMUs meet it.
class Issues {
 public:
  explicit Issues(Source& source) : source_(source) {}
  void add(const c::Token& at, const std::string& message);

 private:
  Source& source_;
  std::set<std::tuple<std::string, int, std::string>> seen_;
};

/// The words of a vocabulary that a member has.
struct Words {
  std::vector<std::string_view> list;

  [[nodiscard]] bool has(std::string_view word) const;
};

/// What is shared while the tables of one C file are read.
struct Reading {
  c::Unit& unit;
  Source& source;
  Issues& issues;
  std::map<const Vocabulary*, std::vector<std::uint64_t>> bits_of_words;
  std::map<std::string, std::size_t> tables;      ///< By all that decides their content.
  std::map<std::string, std::size_t> umask_sets;  ///< Likewise.
  std::set<const c::Variable*> used_arrays;

  /// Moves the bits that `vocabulary` knows from `bits` to `words`.
  void take_words(std::uint64_t& bits, const Vocabulary& vocabulary, Words& words);
  /// The names of the macros with that prefix that stand for one of `bits`; else the bits in hex.
  [[nodiscard]] std::string names_of(std::uint64_t bits, std::string_view prefix);
};

/// One struct of a table. An omitted member is 0 or empty. Whatever is not understood is noted as an issue,
/// and the first such thing becomes the record's refusal.
class Record {
 public:
  Record(const c::Value& value, Reading& reading) : value_(value), reading_(reading) {}

  /// Refuses the record if it sets any other member.
  void expect_only(std::initializer_list<std::string_view> members);

  [[nodiscard]] std::uint64_t number(std::string_view member);
  /// Of a member that is an array of numbers.
  [[nodiscard]] std::uint64_t number(std::string_view member, std::size_t index);
  [[nodiscard]] std::string text(std::string_view member);
  /// Of a member that names an enumerator, an array or a function.
  [[nodiscard]] std::string_view name(std::string_view member) const;
  /// Refuses the record for a bit that is neither in the vocabulary nor among `other_bits`.
  [[nodiscard]] Words flags(std::string_view member, const Vocabulary& vocabulary,
                            std::uint64_t other_bits = 0);
  /// A modifier that is not in the vocabulary is noted and left out: the event is right without it.
  [[nodiscard]] Words modifiers(std::string_view member, const Vocabulary& vocabulary);

  void refuse(std::string_view member, const std::string& why);
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  /// Gives `entry` its name, description, place and refusal. Call it last.
  void finish(Entry& entry, std::string_view name_member, std::string_view description_member);

  [[nodiscard]] const c::Value& value() const { return value_; }
  [[nodiscard]] Reading& reading() const { return reading_; }

 private:
  std::uint64_t number_of(const c::Value* item, std::string_view member);
  [[nodiscard]] const c::Token& start_of(std::string_view member) const;

  const c::Value& value_;
  Reading& reading_;
  std::string refusal_;
};

[[nodiscard]] Location location_of(const c::Token& token);

}  // namespace pmudb::importers::libpfm
