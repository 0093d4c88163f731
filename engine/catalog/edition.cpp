#include "engine/catalog/edition.hpp"

#include "pmudb/version.hpp"
#include "sql/embedded.hpp"

namespace pmudb::catalog {

bool Edition::has_this_engine() const { return engine == version() && sql_digest == sql::digest(); }

Edition edition_of(rows::Queries& catalog) {
  Edition edition;
  catalog.each_row("SELECT engine, sql_digest, stock_digest FROM edition", {}, [&](const rows::Row& row) {
    edition = {.engine = row.text(0), .sql_digest = row.text(1), .stock_digest = row.text(2)};
  });
  return edition;
}

}  // namespace pmudb::catalog
