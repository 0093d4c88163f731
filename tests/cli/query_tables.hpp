#pragma once

#include <string>
#include <vector>

#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"

namespace pmudb::test {

/// A catalog in a folder of its own, made and asked through the program.
class QueryCatalog {
 public:
  /// Imports `path`, of the folder `files`, as the source `name`. Throws if that fails.
  void import(const std::string& name, const std::string& path, std::vector<std::string> options = {}) const;
  /// Writes the file and imports it.
  void import_text(const std::string& name, const std::string& path, const std::string& text,
                   std::vector<std::string> options = {}) const;

  [[nodiscard]] std::string path() const { return files.path("catalog.db"); }
  [[nodiscard]] Outcome run(std::vector<std::string> words, const std::string& input = "") const;
  /// The command's CSV rows, each as the named columns with a space between them. No cell before the last
  /// of these may hold a comma.
  [[nodiscard]] std::vector<std::string> rows(std::vector<std::string> words,
                                              const std::vector<std::string>& columns) const;

  Scratch files;
};

/// Made-up events: the source `json` for Haswell and Skylake in perf's format, and `header` for Skylake in
/// libpfm's. It is made once, and must not be changed.
[[nodiscard]] const QueryCatalog& made_up_catalog();

/// A libpfm table of Skylake's core, from the text of its arrays of umasks and of its events.
[[nodiscard]] std::string skylake_header(const std::string& umask_arrays, const std::string& events);

}  // namespace pmudb::test
