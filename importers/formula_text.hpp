#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace pmudb::importers {

/// How a formula spells an event or a metric: "cpu/UOPS,cmask=1/" is `cpu@UOPS\,cmask\=1@`.
[[nodiscard]] std::string formula_name(std::string_view name);

/// `formula` with each word put through `replace`. A word is a run of letters, digits, '_' and '.', or such a
/// run after '#'. Spaces at the inside of brackets are dropped. Throws Error (limit) if the result is huge.
[[nodiscard]] std::string replace_words(std::string_view formula,
                                        const std::function<std::string(std::string_view)>& replace);

}  // namespace pmudb::importers
