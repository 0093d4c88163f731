#pragma once

#include <string>
#include <vector>

namespace pmudb::test {

struct Outcome {
  int status = 0;  ///< As a shell gives it: 128 + the signal, for a program that one killed.
  std::string out;
  std::string err;
};

/// Runs a program to its end, with `input` on its stdin. Words such as "NAME=value" before the program's name
/// go into its environment.
[[nodiscard]] Outcome run_program(const std::vector<std::string>& words, const std::string& input = "");

/// The path of the pmudb that was built with these tests.
[[nodiscard]] std::string pmudb_program();

/// Runs that pmudb, out of reach of the user's own catalog.
[[nodiscard]] Outcome run_pmudb(const std::vector<std::string>& words, const std::string& input = "");

}  // namespace pmudb::test
