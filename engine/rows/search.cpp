#include "engine/rows/search.hpp"

#include <unordered_set>

#include "engine/model/text.hpp"
#include "engine/rows/entry_names.hpp"

namespace pmudb::rows {
namespace {

/// In FTS5's language.
std::string match_expression(const std::vector<Spellings>& words, WordMatch match) {
  std::vector<std::string> choices;
  for (const Spellings& spellings : words) {
    std::vector<std::string> phrases;
    for (const std::string& word : spellings) {
      // One letter begins too many words to mean any of them.
      const bool is_start = match == WordMatch::start && phrases.empty() && word.size() > 1;
      phrases.push_back('"' + word + (is_start ? "\"*" : "\""));
    }
    choices.push_back('(' + join(phrases, " OR ") + ')');
  }
  return join(choices, " AND ");
}

FoundName read_found_name(Queries& queries, std::int64_t event_id, std::int64_t umask_id) {
  FoundName found{.entry_id = umask_id == 0 ? event_id : umask_id};
  queries.each_row(R"(
    SELECT e.name, u.name, kind = 'listed', u.code, coalesce(u.deprecated, e.deprecated)
    FROM event CROSS JOIN entry AS e ON e.id = entry_id
    LEFT JOIN umask_set ON umask_set.id = umask_set_id LEFT JOIN entry AS u ON u.id = ?2
    WHERE entry_id = ?1)",
                   {event_id, umask_id}, [&](const Row& row) {
                     found.name = umask_id == 0
                                      ? row.text(0)
                                      : name_with_umask(row.text(0), row.text(1), row.flag(2), row.bits(3));
                     found.deprecated = row.flag(4);
                   });
  return found;
}

}  // namespace

std::vector<FoundName> names_with(Queries& queries, const std::vector<Spellings>& words, WordMatch match,
                                  const std::vector<std::int64_t>& tables) {
  const std::unordered_set<std::int64_t> wanted(tables.begin(), tables.end());
  std::vector<FoundName> names;
  std::int64_t document = 0;
  queries.each_row(
      "SELECT table_id, id, event_id, umask_id FROM search_index(?1) CROSS JOIN search_document ON id = "
      "search_index.rowid",
      {match_expression(words, match)}, [&](const Row& row) {
        if (!wanted.contains(row.integer(0))) {
          return;
        }
        if (names.empty() || row.integer(1) != document) {
          document = row.integer(1);
          names.push_back(read_found_name(queries, row.integer(2), row.integer(3)));
        }
        names.back().tables.push_back(row.integer(0));
      });
  return names;
}

std::string description_of(Queries& queries, std::int64_t entry_id) {
  std::string text;
  queries.each_row(
      "SELECT text FROM entry CROSS JOIN description ON description.id = description_id WHERE entry.id = ?1",
      {entry_id}, [&](const Row& row) { text = row.text(0); });
  return text;
}

}  // namespace pmudb::rows
