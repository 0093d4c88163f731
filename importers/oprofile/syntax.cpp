#include "importers/oprofile/syntax.hpp"

#include <algorithm>
#include <map>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"
#include "importers/oprofile/oprofile.hpp"

namespace pmudb::importers::oprofile {
namespace {

using Tags = std::map<std::string_view, std::string_view>;

/// Removes the first word from `text`, with the blanks after it, and returns it.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

/// Removes the `tag:value` words from `text`, which is left at its end or at a description's colon.
Tags take_tags(std::string_view& text) {
  Tags tags;
  while (!text.empty() && !text.starts_with(':') && !text.starts_with('#')) {
    const std::string_view word = take_word(text);
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos) {
      fail(ErrorKind::syntax, "'{}' is not of the form tag:value", word);
    }
    if (!tags.emplace(word.substr(0, colon), word.substr(colon + 1)).second) {
      fail(ErrorKind::syntax, "'{}:' is given twice", word.substr(0, colon));
    }
  }
  return tags;
}

std::string_view take_required(Tags& tags, std::string_view tag) {
  const auto node = tags.extract(tag);
  if (node.empty() || node.mapped().empty()) {
    fail(ErrorKind::syntax, "'{}:' is missing", tag);
  }
  return node.mapped();
}

bool has_hex_prefix(std::string_view text) { return text.starts_with("0x") || text.starts_with("0X"); }

/// OProfile reads these numbers as hex, with or without the prefix.
std::uint64_t hex_value(std::string_view text) {
  const auto value = parse_digits(text.substr(has_hex_prefix(text) ? 2 : 0), 16);
  if (!value) {
    fail(ErrorKind::syntax, "'{}' is not a hex number", text);
  }
  return *value;
}

CounterMask counters_of(std::string_view text) {
  if (text == "cpuid") {  // Whichever the running machine has.
    return 0;
  }
  const auto numbers = parse_ranges(text, kFirstFixedCounter - 1);
  if (!numbers) {
    fail(ErrorKind::syntax, "'counters:{}' is not a list of numbers below {}", text, kFirstFixedCounter);
  }
  CounterMask mask = 0;
  for (const unsigned number : *numbers) {
    mask |= CounterMask{1} << number;
  }
  return mask;
}

/// A table that was copied from a web page has no-break spaces.
std::string with_plain_spaces(std::string text) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_space = text.compare(i, kNoBreakSpace.size(), kNoBreakSpace) == 0;
    text[kept++] = is_space ? ' ' : text[i];
    i += is_space ? 1 : 0;
  }
  text.resize(kept);
  return text;
}

class FileParser {
 public:
  FileParser(const TextFile& file, std::vector<ImportIssue>& issues) : file_(file), issues_(issues) {}

  std::vector<Record> parse(FileKind kind) {
    const std::string whole = with_plain_spaces(file_.text);
    for (const std::string_view text : split(whole, '\n')) {
      ++line_;
      if (text.empty() || text.starts_with('#')) {
        continue;
      }
      try {
        parse_line(text, kind);
      } catch (const Error& error) {
        if (error.kind() == ErrorKind::limit) {
          throw;
        }
        note(line_, fmt::format("{}; the line is left out", error.what()));
      }
    }
    end_table();
    return std::move(records_);
  }

 private:
  void note(int line, std::string message) { issues_.push_back({file_.name, line, std::move(message)}); }

  void refuse(Entry& entry, std::string reason) {
    note(line_, fmt::format("{} cannot be encoded: {}", entry.name, reason));
    entry.refusal = std::move(reason);
  }

  void parse_line(std::string_view text, FileKind kind) {
    constexpr std::string_view kInclude = "include:";
    if (text.starts_with(kInclude)) {
      end_table();
      text = trim(text.substr(kInclude.size()));
      records_.emplace_back(Include{std::string(take_word(text)), line_});
    } else if (kind == FileKind::events) {
      records_.emplace_back(parse_event(text));
    } else if (text.starts_with("name") || text.starts_with("type:") || text.starts_with("default:")) {
      end_table();
      begin_table(text);
    } else {
      add_mask(text);
    }
  }

  // event:0x24 counters:0,1 um:l2_rqsts minimum:500 name:L2_RQSTS : L2 requests
  EventLine parse_event(std::string_view text) {
    Tags tags = take_tags(text);
    EventLine result;
    Event& event = result.event;
    event.code = hex_value(take_required(tags, "event"));
    event.name = take_required(tags, "name");
    result.mask_tables = take_required(tags, "um");
    event.description = trim(text.substr(text.empty() ? 0 : 1));
    event.settings = {{"event", *event.code}};
    event.raw_mask_field = "umask";
    event.modifier_rules = {{ModifierRule::Kind::allows, "*"}};
    event.location = {file_.id, line_};
    for (const auto& [tag, value] : tags) {
      if (tag == "counters") {
        event.counters = counters_of(value);
      } else if (tag == "minimum") {
        event.properties.push_back({"minimum_period", std::string(value)});
      } else if (tag == "filter") {
        event.properties.push_back({"absent_if_cpuid_0xa_ebx_bit", std::string(value)});
      } else if (tag == "ext") {
        event.properties.push_back({"extension", std::string(value)});
        event.refusal = fmt::format("it names a condition on {} samples, not a setting of a counter", value);
      } else {
        refuse(event, fmt::format("pmudb does not know the tag '{}:'", tag));
      }
    }
    return result;
  }

  // name:l2_rqsts type:bitmask default:0x3
  void begin_table(std::string_view text) {
    static constexpr std::pair<std::string_view, UmaskSet::Kind> kKinds[] = {
        {"mandatory", UmaskSet::Kind::mandatory},
        {"exclusive", UmaskSet::Kind::exclusive},
        {"bitmask", UmaskSet::Kind::bitmask}};
    Tags tags = take_tags(text);
    UmaskSet table{.required_groups = 1, .location = {file_.id, line_}};
    table.name = take_required(tags, "name");
    const std::string_view type = take_required(tags, "type");
    const std::string_view preset = take_required(tags, "default");
    const auto* kind = std::ranges::find_if(kKinds, [&](const auto& known) { return known.first == type; });
    if (kind == std::end(kKinds)) {
      fail(ErrorKind::syntax, "'type:{}' is not mandatory, exclusive or bitmask", type);
    }
    if (!tags.empty()) {
      fail(ErrorKind::syntax, "pmudb does not know the tag '{}:'", tags.begin()->first);
    }
    table.kind = kind->second;
    table.default_mask = has_hex_prefix(preset) ? std::optional(hex_value(preset)) : std::nullopt;
    default_name_ = table.default_mask ? "" : preset;
    table_ = std::move(table);
  }

  // 0x1 Demand reads
  // 0x1 extra:cmask=1,inv stall_cycles Cycles with no uop issued
  void add_mask(std::string_view text) {
    constexpr std::string_view kExtra = "extra:";
    if (!table_) {
      fail(ErrorKind::syntax, "a mask must follow its table's name:, type: and default: line");
    }
    if (table_->umasks.size() == kMaxMasksInTable) {
      fail(ErrorKind::limit, "{}:{}: the table '{}' has more than the limit of {} masks", file_.name, line_,
           table_->name, kMaxMasksInTable);
    }
    Umask mask;
    mask.code = hex_value(take_word(text));
    mask.settings = {{"umask", *mask.code}};
    mask.location = {file_.id, line_};
    if (text.starts_with(kExtra)) {
      const std::string_view flags = take_word(text).substr(kExtra.size());
      mask.name = take_word(text);
      if (mask.name.empty()) {
        fail(ErrorKind::syntax, "a name must follow 'extra:'");
      }
      for (const std::string_view flag : split(flags, ',')) {
        add_flag(mask, flag);
      }
    }
    mask.description = text;
    // A flag applies to the whole counter, so it would change what the other masks count.
    mask.stands_alone = table_->kind != UmaskSet::Kind::bitmask || mask.settings.size() > 1;
    table_->umasks.push_back(std::move(mask));
  }

  void add_flag(Umask& mask, std::string_view flag) {
    constexpr std::string_view kCmask = "cmask=";
    if (flag == "edge" || flag == "inv" || flag == "any") {
      mask.settings.push_back({std::string(flag), 1});
    } else if (flag.starts_with(kCmask)) {
      mask.settings.push_back({"cmask", hex_value(flag.substr(kCmask.size()))});
    } else if (flag == "pebs") {
      mask.properties.push_back({"pebs", "1"});
    } else {
      refuse(mask, fmt::format("pmudb does not know the flag '{}'", flag));
    }
  }

  void end_table() {
    if (!table_) {
      return;
    }
    UmaskSet& table = *table_;
    if (!default_name_.empty()) {
      const auto named = std::ranges::find(table.umasks, default_name_, &Umask::name);
      if (named == table.umasks.end()) {
        note(table.location.line,
             fmt::format("the default of '{}', '{}', is none of its masks; it has no default", table.name,
                         default_name_));
      } else {
        named->is_default = true;
      }
    } else if (!allows_default(table)) {
      note(table.location.line,
           fmt::format("the masks of '{}' do not allow its default, {}; it has no default", table.name,
                       hex(*table.default_mask)));
      table.default_mask.reset();
    }
    records_.emplace_back(std::move(table));
    table_.reset();
  }

  static bool allows_default(const UmaskSet& table) {
    if (table.kind != UmaskSet::Kind::bitmask) {
      return std::ranges::find(table.umasks, table.default_mask, &Umask::code) != table.umasks.end();
    }
    std::uint64_t unlisted = *table.default_mask;
    for (const Umask& mask : table.umasks) {
      unlisted &= ~*mask.code;
    }
    return unlisted == 0;
  }

  const TextFile& file_;
  std::vector<ImportIssue>& issues_;
  std::vector<Record> records_;
  std::optional<UmaskSet> table_;  ///< The one whose masks are being read.
  std::string default_name_;
  int line_ = 0;
};

}  // namespace

std::optional<FileKind> kind_of(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    const auto has = [&](std::string_view tag) { return line.find(tag) != std::string_view::npos; };
    if (line.starts_with("event:") && has("um:")) {
      return FileKind::events;
    }
    if (line.starts_with("name:") && has("type:") && has("default:")) {
      return FileKind::unit_masks;
    }
  }
  return std::nullopt;
}

std::vector<Record> parse(const TextFile& file, FileKind kind, std::vector<ImportIssue>& issues) {
  return FileParser(file, issues).parse(kind);
}

}  // namespace pmudb::importers::oprofile
