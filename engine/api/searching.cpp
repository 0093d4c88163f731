#include <algorithm>
#include <map>
#include <set>

#include "engine/api/browsing.hpp"
#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb::api {
namespace {

/// As the index has it: bytes past ASCII are letters.
bool is_word_character(char c) {
  return (c >= '0' && c <= '9') || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (const char c : text) {
    if (is_word_character(c)) {
      (in_word ? words.back() : words.emplace_back()).push_back(to_lower(c));
    }
    in_word = is_word_character(c);
  }
  return words;
}

/// 2 for the word itself, 1 for a longer form ("misses") or an abbreviation ("misp"), else 0.
int likeness(const std::string& word, const std::string& typed) {
  constexpr std::size_t kShortestAbbreviation = 3;
  if (word == typed) {
    return 2;
  }
  return word.starts_with(typed) || (word.size() >= kShortestAbbreviation && typed.starts_with(word)) ? 1 : 0;
}

/// Lower is better. Words in the name count most; then being near each other, and early, in the description.
int rank_of(const rows::NamedEntry& entry, const std::vector<std::string>& typed) {
  const std::vector<std::string> name = words_in(entry.name);
  const std::string description = to_lower(entry.description);
  int rank = 4 * static_cast<int>(name.size()) + (entry.deprecated ? 40 : 0);
  for (const std::string& word : typed) {
    int best = 0;
    for (const std::string& part : name) {
      best = std::max(best, likeness(part, word));
    }
    constexpr std::size_t kFar = 300;
    const int distance = static_cast<int>(std::min(description.find(word), kFar) / 20);
    rank += best == 0 ? 50 + distance : (2 - best) * 6 + distance / 8;
  }
  return rank;
}

struct RankedName {
  int rank = 0;
  const rows::NamedEntry* entry = nullptr;
  std::size_t pmu = 0;  ///< An index into the scope's.
  std::set<std::int64_t> tables;
};

}  // namespace

SearchHits search(Session& session, const Scope& scope, std::string_view text, std::size_t most) {
  const std::vector<std::string> words = words_in(text);
  if (words.empty()) {
    fail(ErrorKind::syntax, "'{}' has no letter or digit to search for", text);
  }
  if (words.size() > kMaxSearchWords) {
    fail(ErrorKind::limit, "a search may have at most {} words, not {}", kMaxSearchWords, words.size());
  }
  std::map<std::int64_t, std::size_t> pmu_of_table;
  for (std::size_t i = 0; i < scope.pmus.size(); ++i) {
    pmu_of_table.emplace(scope.pmus[i].table_id, i);
  }
  const std::vector<rows::NamedEntry> entries =
      rows::entries_with_words(session.queries(), words, scope.tables());

  std::map<std::string, RankedName> by_name;
  for (const rows::NamedEntry& entry : entries) {
    const std::size_t pmu = pmu_of_table.at(entry.table_id);
    RankedName& known = by_name[name_key(entry.name)];
    // On one CPU, the source that `encode` would ask speaks for the name.
    if (known.entry == nullptr || (!scope.cpu.empty() && pmu < known.pmu)) {
      known.entry = &entry;
      known.pmu = pmu;
    }
    known.tables.insert(entry.table_id);
  }
  std::vector<RankedName> ranked;
  for (auto& [name, known] : by_name) {
    known.rank = rank_of(*known.entry, words);
    ranked.push_back(std::move(known));
  }
  // Between equals, a name that more CPUs have is the likelier one, and so is one of a core.
  std::ranges::stable_sort(ranked, {}, [&](const RankedName& name) {
    const bool is_uncore = scope.pmus[name.pmu].device.starts_with("uncore");
    return name.rank + (is_uncore ? 8 : 0) -
           static_cast<int>(std::min<std::size_t>(name.tables.size(), 12) / 2);
  });

  SearchHits hits{.total = ranked.size()};
  ranked.resize(std::min(ranked.size(), most));
  std::map<std::int64_t, std::vector<std::string>> cpus_of_table;
  for (const RankedName& name : ranked) {
    std::set<std::string> cpus;
    for (const std::int64_t table : name.tables) {
      if (!cpus_of_table.contains(table)) {
        cpus_of_table[table] = scope.cpu.empty() ? cpus_with_table(session, table) : std::vector{scope.cpu};
      }
      cpus.insert(cpus_of_table[table].begin(), cpus_of_table[table].end());
    }
    hits.best.push_back({*name.entry, scope.pmus[name.pmu], {cpus.begin(), cpus.end()}});
  }
  return hits;
}

}  // namespace pmudb::api
