#include "sql/embedded.hpp"

namespace pmudb::sql {

std::vector<File> files_in(std::string_view prefix) {
  std::vector<File> files;
  for (const File& file : all_files()) {
    if (file.path.starts_with(prefix)) {
      files.push_back(file);
    }
  }
  return files;
}

}  // namespace pmudb::sql
