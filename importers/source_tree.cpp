#include "importers/source_tree.hpp"

#define XXH_INLINE_ALL
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb::importers {
namespace {

namespace fs = std::filesystem;

struct Discard {
  void Put(char /*unused*/) {}
};

void require_text(const std::string& name, std::string_view bytes) {
  rapidjson::MemoryStream input(bytes.data(), bytes.size());
  Discard discard;
  while (input.Tell() < bytes.size()) {
    const std::size_t at = input.Tell();
    if (bytes[at] == '\0' || !rapidjson::UTF8<>::Validate(input, discard)) {
      fail(ErrorKind::bad_input,
           "{}:{}: byte {:#04x} is not UTF-8 text; if this is a table, save it as UTF-8", name,
           1 + std::count(bytes.begin(), bytes.begin() + at, '\n'), static_cast<unsigned char>(bytes[at]));
    }
  }
}

std::string with_plain_lines(std::string text) {
  if (text.starts_with("\xef\xbb\xbf")) {
    text.erase(0, 3);
  }
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') {
      text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
  }
  text.resize(kept);
  return text;
}

}  // namespace

SourceTree::SourceTree(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    try {
      if (!fs::is_directory(path)) {
        static_cast<void>(fs::file_size(path));  // Throws unless it is a regular file.
        add(fs::path(path).filename(), path);
        continue;
      }
      is_folder_ = true;
      for (auto entry = fs::recursive_directory_iterator(path); entry != fs::end(entry); ++entry) {
        if (entry->path().filename().native().starts_with('.')) {
          entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
          add(entry->path().lexically_relative(path), entry->path());
        }
      }
    } catch (const fs::filesystem_error& error) {
      fail(ErrorKind::bad_input, "{}: {}", error.path1().empty() ? path : error.path1().string(),
           error.code().message());
    }
  }
  std::sort(names_.begin(), names_.end());
  for (const std::string& name : is_folder_ ? std::vector<std::string>() : names_) {
    if (trim(peek(name)).empty()) {
      fail(ErrorKind::bad_input, "{}: the file is empty", path_of(name));
    }
  }
}

SourceTree SourceTree::of(std::map<std::string, std::string> contents, bool is_folder) {
  SourceTree tree;
  for (const auto& file : contents) {
    tree.add(file.first, file.first);
  }
  tree.contents_ = std::move(contents);
  tree.is_folder_ = is_folder;
  return tree;
}

void SourceTree::add(const std::string& name, const std::string& path) {
  // Two files of one name, from different paths, are told apart by their paths.
  const std::string& unique = contains(name) && paths_.at(name) != path ? path : name;
  if (paths_.emplace(unique, path).second) {
    names_.push_back(unique);
  }
}

bool SourceTree::contains(const std::string& name) const { return paths_.contains(name); }

std::string SourceTree::path_of(const std::string& name) const {
  if (!contains(name)) {
    fail(ErrorKind::bad_input, "{}: no such file among those to import", name);
  }
  return paths_.at(name);
}

std::string SourceTree::bytes_of(const std::string& name, std::size_t most) const {
  if (const auto in_memory = contents_.find(name); in_memory != contents_.end()) {
    return in_memory->second.substr(0, most);
  }
  const std::string path = path_of(name);
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string bytes(file ? std::min(static_cast<std::size_t>(file.tellg()), most) : 0, '\0');
  if (!file.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    fail(ErrorKind::bad_input, "{}: {}", path, std::strerror(errno));
  }
  return bytes;
}

std::string SourceTree::peek(const std::string& name, std::size_t size) const {
  return with_plain_lines(bytes_of(name, size));
}

TextFile SourceTree::read(const std::string& name) {
  std::string bytes = bytes_of(name, kMaxFileSize + 1);
  if (bytes.size() > kMaxFileSize) {
    fail(ErrorKind::limit, "{}: the file is larger than the limit of {} MiB", name, kMaxFileSize >> 20);
  }
  require_text(name, bytes);
  const auto known = ids_.emplace(name, files_read_.size());
  if (known.second) {
    files_read_.push_back({name, fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0))});
  }
  return {known.first->second, name, with_plain_lines(std::move(bytes))};
}

}  // namespace pmudb::importers
