#pragma once

#include <span>
#include <string>
#include <string_view>

namespace pmudb::importers::libpfm {

/// The macros that name the bits of one kind of member. A tree's own headers give their values; in a table
/// that comes alone, word n stands for bit n.
struct Vocabulary {
  std::string_view prefix;
  std::span<const std::string_view> words;
};

extern const Vocabulary kIntelFlags;
extern const Vocabulary kAmdFlags;
extern const Vocabulary kNetburstFlags;
extern const Vocabulary kPerfFlags;

// A modifier's word, in lower case, is its id in sql/facts.
extern const Vocabulary kIntelModifiers;
extern const Vocabulary kNehalemUncoreModifiers;
extern const Vocabulary kUncoreModifiers;
extern const Vocabulary kAmdModifiers;
extern const Vocabulary kArmModifiers;
extern const Vocabulary kTorrentModifiers;

// Of descriptors.
extern const Vocabulary kPmuFlags;
extern const Vocabulary kIntelPmuFlags;
extern const Vocabulary kUncorePmuFlags;

/// C text that defines what tables take from libpfm's private headers, for a table that comes without them.
[[nodiscard]] std::string lone_table_prelude();

}  // namespace pmudb::importers::libpfm
