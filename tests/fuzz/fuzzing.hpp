#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>

#include "pmudb/error.hpp"

namespace pmudb::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline std::string text_in(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

/// Ends the program, so that libFuzzer keeps the input, unless the promise holds.
inline void require(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
  }
}

/// Whether `work` ran through. It may refuse with an Error; any other exception is a finding.
template <typename Work>
bool accepts(const Work& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    require(*error.what() != '\0', "a refusal has a message");
    return false;
  }
}

/// One input may hold several files, each after a line "==> NAME". Text before such a line is the file
/// "input".
inline std::map<std::string, std::string> files_of(std::string_view text) {
  constexpr std::string_view kMark = "==> ";
  std::map<std::string, std::string> files;
  std::string name = "input";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.starts_with(kMark) && line.size() > kMark.size() && line.find('\0') == std::string_view::npos) {
      name = line.substr(kMark.size());
    } else {
      files[name] += text.substr(0, line.size() + 1);
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return files;
}

}  // namespace pmudb::fuzz
