#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "importers/c/lexer.hpp"

namespace pmudb::importers::c {

/// The C files of a tree, each read and tokenized once. Tokens live as long as this object.
class Files {
 public:
  /// An include is sought beside the file that has it, and then in `include_folders` ("include/").
  Files(SourceTree& tree, std::vector<std::string> include_folders);

  [[nodiscard]] const std::vector<Token>& tokens(const std::string& name);
  /// The tokens of a text that is in no file.
  [[nodiscard]] const std::vector<Token>& built_in(const std::string& name, std::string_view text);
  /// Null if the tree has no such file, as it has no system header.
  [[nodiscard]] const std::vector<Token>* include(const std::string& name, const TextFile& from);

 private:
  struct Lexed {
    TextFile file;
    std::vector<Token> tokens;
  };

  const std::vector<Token>& add(TextFile file);

  SourceTree& tree_;
  std::vector<std::string> include_folders_;
  std::map<std::string, Lexed> files_;
};

}  // namespace pmudb::importers::c
