#include "cli/command.hpp"

namespace pmudb::cli {

// Each is defined in the file of its name.

// list, search, show

Command encode_command();

// decode

// schedule

Command measure_command();
Command doctor_command();

// metrics

Command import_command();
Command sources_command();
Command sql_command();

// cpus

// lint, diff, export

std::vector<Command> all_commands() {
  return {
      // list, search, show

      encode_command(),

      // decode

      // schedule

      measure_command(), doctor_command(),

      // metrics

      import_command(), sources_command(), sql_command(),

      // cpus

      // lint, diff, export
  };
}

}  // namespace pmudb::cli
