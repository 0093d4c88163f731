#pragma once

#include <string>

namespace pmudb::test {

/// A temporary folder, removed with all it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(const std::string& name = "") const;
  /// Writes the file, making its folders, and returns its path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::string folder_;
};

[[nodiscard]] std::string read_file(const std::string& path);

}  // namespace pmudb::test
