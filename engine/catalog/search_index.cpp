#include "engine/catalog/search_index.hpp"

#include <fmt/core.h>

namespace pmudb::catalog {
namespace {

/// The id and the words of each document of the source ?1. The index keeps no text, so to forget a document
/// it must be told the same words again.
constexpr std::string_view kDocumentWords = R"(
  d.id, e.name || ' ' || coalesce(u.name, '') || ' ' || coalesce(text, '')
  FROM (SELECT id, event_id, umask_id FROM search_document
        WHERE +table_id IN (SELECT id FROM event_table WHERE source_id = ?1) GROUP BY id) AS d
  CROSS JOIN entry AS e ON e.id = event_id
  LEFT JOIN entry AS u ON u.id = umask_id
  LEFT JOIN description ON description.id = iif(u.id IS NULL, e.description_id, u.description_id))";

}  // namespace

void index_source(Draft& draft, std::int64_t source_id) {
  draft.execute(R"(
    WITH
      own AS (
        SELECT table_id, entry.id AS event_id, name, description_id, umask_set_id
        FROM event_table CROSS JOIN event ON table_id = event_table.id CROSS JOIN entry ON entry.id = entry_id
        WHERE source_id = ?1),
      named AS (
        SELECT table_id, event_id, 0 AS umask_id, own.name, description_id
        FROM own LEFT JOIN umask_set ON id = umask_set_id
        WHERE kind IS NOT 'listed' OR required_groups = 0
        UNION ALL
        SELECT table_id, event_id, id, own.name || ' ' || entry.name, entry.description_id
        FROM own CROSS JOIN umask ON set_id = umask_set_id CROSS JOIN entry ON id = entry_id)
    INSERT INTO search_document
    SELECT (SELECT coalesce(max(id), 0) FROM search_document) + dense_rank() OVER (ORDER BY description_id, name),
           table_id, event_id, umask_id
    FROM named)",
                {source_id});
  draft.execute(fmt::format("INSERT INTO search_index (rowid, words) SELECT {}", kDocumentWords),
                {source_id});
}

void unindex_source(Draft& draft, std::int64_t source_id) {
  draft.execute(fmt::format("INSERT INTO search_index (search_index, rowid, words) SELECT 'delete', {}",
                            kDocumentWords),
                {source_id});
  draft.execute(
      "DELETE FROM search_document WHERE table_id IN (SELECT id FROM event_table WHERE source_id = ?1)",
      {source_id});
}

}  // namespace pmudb::catalog
