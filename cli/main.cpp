#include <sqlite3.h>

#include "cli/command.hpp"

int main(int argc, char** argv) {
  // One thread uses SQLite here. Without locks and statistics around each allocation it starts a fifth
  // sooner.
  sqlite3_config(SQLITE_CONFIG_SINGLETHREAD);
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  return pmudb::cli::run({argv + 1, argv + argc});
}
