#include "engine/model/cpu_id.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb {
namespace {

constexpr std::int64_t kHighestCpuNumber = std::numeric_limits<std::int64_t>::max();

CpuIds one_id(std::string family, std::uint64_t number) {
  const auto clamped = static_cast<std::int64_t>(std::min<std::uint64_t>(number, kHighestCpuNumber));
  return {std::move(family), clamped, clamped};
}

bool is_hex_literal(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

std::optional<CpuIds> parse_x86_id(const std::vector<std::string_view>& parts) {
  std::string vendor(parts[0]);
  for (const std::string_view known : {"GenuineIntel", "AuthenticAMD"}) {
    vendor = same_name(vendor, known) ? known : vendor;
  }
  const auto family = parse_digits(parts[1], 10);
  const auto model = parse_digits(parts[2], 16);
  const auto stepping = parts.size() == 4 ? parse_digits(parts[3], 16) : 0;
  const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
  if (vendor.empty() || !std::ranges::all_of(vendor, is_letter) || !family || !model || *model > 0xff ||
      !stepping || *stepping > 0xf) {
    return std::nullopt;
  }
  CpuIds ids = one_id(fmt::format("{}-{}", vendor, *family), *model << 4 | *stepping);
  ids.last += parts.size() == 4 ? 0 : 0xf;
  return ids;
}

std::optional<CpuIds> parse_riscv_id(const std::vector<std::string_view>& parts) {
  const auto vendor = parse_number(parts[0]);
  const auto architecture = parse_number(parts[1]);
  const auto implementation = parse_number(parts[2]);
  if (!vendor || !architecture || !implementation) {
    return std::nullopt;
  }
  return one_id(hex(*vendor) + "-" + hex(*architecture), *implementation);
}

/// A MIDR may be written with 8 digits, as a PVR is. Its bits 16-19 are all set; so are POWER7's.
std::optional<CpuIds> parse_midr_or_pvr(std::string_view text) {
  const std::size_t digits = text.size() - 2;
  const std::optional<std::uint64_t> value = parse_number(text);
  if (!value || *value > 0xffffffff || digits < 8) {
    return std::nullopt;
  }
  const std::uint64_t high = *value >> 16;
  if (digits == 8 && ((high & 0xf) != 0xf || (high >= 0x30 && high <= 0xff))) {
    return one_id("powerpc", *value);
  }
  return one_id("arm64", (*value & 0xff00000f) | (*value & 0xffff0) << 4 | (high & 0xf0));
}

/// Spells out a regular expression that has only literals, groups of alternatives and classes.
class PatternSpeller {
 public:
  explicit PatternSpeller(std::string_view pattern) : pattern_(pattern), rest_(pattern) {}

  /// None if the pattern has anything else.
  std::vector<std::string> all() {
    std::vector<std::string> texts = alternatives();
    return rest_.empty() ? texts : std::vector<std::string>{};
  }

 private:
  bool take(std::string_view token) {
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void check_count(std::size_t count) const {
    if (count > kMaxCpuPatternIds) {
      fail(ErrorKind::limit, "the CPU pattern '{}' spells more than {} ids", pattern_, kMaxCpuPatternIds);
    }
  }

  std::vector<std::string> alternatives() {
    std::vector<std::string> texts = sequence();
    while (take("|")) {
      const std::vector<std::string> more = sequence();
      texts.insert(texts.end(), more.begin(), more.end());
      check_count(texts.size());
    }
    return texts;
  }

  std::vector<std::string> sequence() {
    std::vector<std::string> texts{""};
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') {
      const std::vector<std::string> ends = item();
      check_count(texts.size() * ends.size());
      std::vector<std::string> longer;
      for (const std::string& text : texts) {
        for (const std::string& end : ends) {
          longer.push_back(text + end);
        }
      }
      texts = std::move(longer);
    }
    return texts;
  }

  std::vector<std::string> item() {
    if (take("(")) {
      std::vector<std::string> texts = alternatives();
      return take(")") ? texts : std::vector<std::string>{};
    }
    if (take("[")) {
      return character_class();
    }
    const char literal = rest_[0];
    rest_.remove_prefix(1);
    // A dot stands for the commas of an s390 id, which a mapfile cannot hold.
    return {std::string(1, literal == '.' ? ',' : literal)};
  }

  std::vector<std::string> character_class() {
    std::vector<std::string> members;
    const auto add = [&](char first, char last) {
      for (const char digit : std::string_view("0123456789ABCDEF")) {
        if (to_lower(digit) >= to_lower(first) && to_lower(digit) <= to_lower(last)) {
          members.emplace_back(1, digit);
        }
      }
    };
    while (!take("]")) {
      if (rest_.empty() || rest_[0] == '^') {
        rest_ = {};
        return {};
      }
      if (take("[:xdigit:]")) {
        add('0', 'F');
      } else if (take("[:digit:]")) {
        add('0', '9');
      } else {
        const std::size_t length = rest_.size() >= 3 && rest_[1] == '-' ? 3 : 1;
        add(rest_[0], rest_[length - 1]);
        rest_.remove_prefix(length);
      }
    }
    return members;
  }

  std::string_view pattern_;
  std::string_view rest_;
};

/// A pattern, and how many hex digits of any value follow it.
struct OpenPattern {
  std::string_view head;
  std::size_t fewest_digits = 0;
  std::size_t most_digits = 0;
};

OpenPattern split_open_end(std::string_view pattern) {
  constexpr std::string_view kAnyDigit = "[[:xdigit:]]";
  constexpr std::size_t kDigitsIn64Bits = 16;
  pattern.remove_prefix(pattern.starts_with('^') ? 1 : 0);
  pattern.remove_suffix(pattern.ends_with('$') ? 1 : 0);
  if (pattern.starts_with("IBM")) {
    return {pattern.substr(0, pattern.find(".*"))};  // The machine type alone tells the models apart.
  }
  const std::size_t at = pattern.rfind(kAnyDigit);
  const std::string_view repeat = at == std::string_view::npos ? "" : pattern.substr(at + kAnyDigit.size());
  if (repeat == "+" || repeat == "*") {
    return {pattern.substr(0, at), repeat == "+" ? 1U : 0U, kDigitsIn64Bits};
  }
  if (repeat.starts_with('{') && repeat.ends_with('}')) {
    const std::optional<std::uint64_t> count = parse_digits(repeat.substr(1, repeat.size() - 2), 10);
    if (count && *count <= kDigitsIn64Bits) {
      return {pattern.substr(0, at), *count, *count};
    }
  }
  return {pattern};
}

std::vector<CpuIds> merged_ids(std::vector<CpuIds> all) {
  std::ranges::sort(all, {}, [](const CpuIds& ids) { return std::tie(ids.family, ids.first); });
  std::vector<CpuIds> merged;
  for (CpuIds& ids : all) {
    if (!merged.empty() && merged.back().family == ids.family && ids.first - 1 <= merged.back().last) {
      merged.back().last = std::max(merged.back().last, ids.last);
    } else {
      merged.push_back(std::move(ids));
    }
  }
  return merged;
}

}  // namespace

std::optional<CpuIds> parse_cpu_id(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() >= 2 && same_name(fields[0], "IBM")) {
    const std::optional<std::uint64_t> type = parse_digits(fields[1], 10);
    return type ? std::optional(one_id("s390", *type)) : std::nullopt;
  }
  const std::vector<std::string_view> parts = split(text, '-');
  if (parts.size() == 1 && is_hex_literal(parts[0])) {
    return parse_midr_or_pvr(parts[0]);
  }
  if (parts.size() == 3 && is_hex_literal(parts[0])) {
    return parse_riscv_id(parts);
  }
  return parts.size() == 3 || parts.size() == 4 ? parse_x86_id(parts) : std::nullopt;
}

std::string vendor_of_family(std::string_view family) {
  if (family == "arm64" || family == "powerpc" || family == "s390") {
    return std::string(family);
  }
  if (!parse_cpu_id(fmt::format("{}-0", family))) {
    return "";
  }
  return is_hex_literal(family) ? "riscv" : std::string(family.substr(0, family.find('-')));
}

std::string first_id_of(const CpuIds& ids) {
  const auto number = static_cast<std::uint64_t>(ids.first);
  const std::string vendor = vendor_of_family(ids.family);
  if (vendor == "arm64") {
    return fmt::format("{:#018x}", (number & 0xff00000f) | (number >> 4 & 0xffff0) | (number & 0xf0) << 16);
  }
  if (vendor == "powerpc") {
    return fmt::format("{:#010x}", number);
  }
  if (vendor == "s390") {
    return fmt::format("IBM,{}", number);
  }
  if (vendor == "riscv") {
    return ids.family + "-" + hex(number);
  }
  return vendor.empty() ? "" : fmt::format("{}-{:X}-{:X}", ids.family, number >> 4, number & 0xf);
}

std::vector<CpuIds> expand_cpu_pattern(std::string_view pattern) {
  if (pattern.size() > kMaxCpuPatternLength) {
    fail(ErrorKind::limit, "the CPU pattern '{}...' is longer than {} characters", pattern.substr(0, 40),
         kMaxCpuPatternLength);
  }
  const OpenPattern open = split_open_end(pattern);
  std::vector<CpuIds> all;
  for (const std::string& head : PatternSpeller(open.head).all()) {
    for (std::size_t digits = open.fewest_digits; digits <= open.most_digits; ++digits) {
      const std::optional<CpuIds> low = parse_cpu_id(head + std::string(digits, '0'));
      const std::optional<CpuIds> high = parse_cpu_id(head + std::string(digits, 'f'));
      if (low && high && low->family == high->family) {
        all.push_back({low->family, low->first, low->family == "arm64" ? high->last | 0xff : high->last});
      }
    }
  }
  return merged_ids(std::move(all));
}

std::optional<CpuIds> shared_ids(const CpuIds& ids, const CpuIds& other) {
  if (ids.last < other.first || other.last < ids.first || ids.family != other.family) {
    return std::nullopt;
  }
  return CpuIds{ids.family, std::max(ids.first, other.first), std::min(ids.last, other.last)};
}

std::vector<CpuIds> ids_without(const std::vector<CpuIds>& ids, const CpuIds& other) {
  std::vector<CpuIds> left;
  for (const CpuIds& run : ids) {
    if (!shared_ids(run, other)) {
      left.push_back(run);
      continue;
    }
    if (run.first < other.first) {
      left.push_back({run.family, run.first, other.first - 1});
    }
    if (other.last < run.last) {
      left.push_back({run.family, other.last + 1, run.last});
    }
  }
  return left;
}

std::string cpu_name_key(std::string_view name) {
  std::string key = to_lower(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return key;
}

}  // namespace pmudb
