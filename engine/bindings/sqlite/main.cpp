#include <sqlite3ext.h>

#include "engine/bindings/sqlite/functions.hpp"

SQLITE_EXTENSION_INIT1

/// The entry point that SQLite derives from the name pmudb_sqlite.so.
extern "C" int sqlite3_pmudbsqlite_init(sqlite3* connection, char** /*message*/,
                                        const sqlite3_api_routines* api) {
  SQLITE_EXTENSION_INIT2(api)
  return pmudb::sqlite::add_functions(connection);
}
