#include "cli/command.hpp"
#include "cli/sqlite_setup.hpp"

int main(int argc, char** argv) {
  pmudb::cli::set_up_sqlite();
  return pmudb::cli::run({argv + 1, argv + argc});
}
