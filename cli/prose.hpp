#pragma once

#include <string>
#include <string_view>

namespace pmudb::cli {

/// As much of a description as suits a row of a table.
[[nodiscard]] std::string first_sentence(std::string_view text);

/// `text` broken at spaces into lines that fit the terminal, each after `indent` spaces and with a newline.
[[nodiscard]] std::string wrapped(std::string_view text, std::size_t indent);

}  // namespace pmudb::cli
