#include "cli/command.hpp"

namespace pmudb::cli {

// Each is defined in the file of its name.

// list, search, show

// encode

// decode

// schedule

// measure, doctor

// metrics

// import, sources, sql

// cpus

// lint, diff, export

std::vector<Command> all_commands() {
  return {
      // list, search, show

      // encode

      // decode

      // schedule

      // measure, doctor

      // metrics

      // import, sources, sql

      // cpus

      // lint, diff, export
  };
}

}  // namespace pmudb::cli
