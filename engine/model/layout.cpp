#include "engine/model/layout.hpp"

#include <algorithm>
#include <array>

#include "engine/model/text.hpp"

namespace pmudb {
namespace {

constexpr std::array<std::string_view, kWordCount> kWordNames{"config", "config1", "config2", "config3",
                                                              "code0",  "code1",   "code2"};

}  // namespace

std::string_view to_string(Word word) { return kWordNames.at(static_cast<std::size_t>(word)); }

std::optional<Word> parse_word(std::string_view name) {
  const auto* found = std::find(kWordNames.begin(), kWordNames.end(), name);
  return found == kWordNames.end() ? std::nullopt
                                   : std::optional(static_cast<Word>(found - kWordNames.begin()));
}

std::uint64_t Field::value_mask() const {
  std::uint64_t mask = 0;
  for (const Slice& slice : slices) {
    mask |= low_bits(slice.width) << slice.value_lsb;
  }
  return mask;
}

std::optional<std::vector<Slice>> parse_slices(std::string_view bits) {
  const std::size_t colon = bits.find(':');
  const auto word = parse_word(trim(bits.substr(0, colon)));
  const auto numbers = parse_ranges(bits.substr(colon + 1), 63);
  if (!word || !numbers || numbers->empty() || numbers->size() > 64) {
    return std::nullopt;
  }
  std::vector<Slice> slices;
  for (unsigned value_bit = 0; value_bit < numbers->size(); ++value_bit) {
    const unsigned bit = (*numbers)[value_bit];
    if (slices.empty() || slices.back().lsb + slices.back().width != bit) {
      slices.push_back({.word = *word, .lsb = bit, .value_lsb = value_bit});
    }
    ++slices.back().width;
  }
  return slices;
}

const Field* Layout::find_field(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

const Modifier* Layout::find_modifier(std::string_view id) const {
  const auto found = std::ranges::find(modifiers, id, &Modifier::id);
  return found == modifiers.end() ? nullptr : &*found;
}

}  // namespace pmudb
