#include "importers/c/files.hpp"

namespace pmudb::importers::c {

Files::Files(SourceTree& tree, std::vector<std::string> include_folders)
    : tree_(tree), include_folders_(std::move(include_folders)) {}

const std::vector<Token>& Files::add(TextFile file) {
  Lexed& lexed = files_[file.name];
  if (lexed.tokens.empty()) {
    lexed.file = std::move(file);
    blank_line_numbers(lexed.file.text);
    lexed.tokens = tokenize(lexed.file.text, &lexed.file);
  }
  return lexed.tokens;
}

const std::vector<Token>& Files::tokens(const std::string& name) {
  const auto known = files_.find(name);
  return known == files_.end() ? add(tree_.read(name)) : known->second.tokens;
}

const std::vector<Token>& Files::built_in(const std::string& name, std::string_view text) {
  return add({.name = name, .text = std::string(text)});
}

const std::vector<Token>* Files::include(const std::string& name, const TextFile& from) {
  if (const std::string beside = from.name.substr(0, from.name.rfind('/') + 1) + name;
      tree_.contains(beside)) {
    return &tokens(beside);
  }
  for (const std::string& folder : include_folders_) {
    if (tree_.contains(folder + name)) {
      return &tokens(folder + name);
    }
  }
  // Files that were given one by one have lost their folders.
  const std::string base = name.substr(name.rfind('/') + 1);
  return !tree_.is_folder() && tree_.contains(base) ? &tokens(base) : nullptr;
}

}  // namespace pmudb::importers::c
