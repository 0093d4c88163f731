#pragma once

#include <cstddef>

namespace pmudb::importers::c {

/// Of braces, parentheses, operators and macro calls. libpfm's tables reach 6.
inline constexpr int kMaxNesting = 64;
inline constexpr std::size_t kMaxIncludeDepth = 32;
/// Tokens that one file may come to with its includes and macros. libpfm's largest has about 100,000.
inline constexpr std::size_t kMaxTokens = 2'000'000;
/// Bytes of text in those tokens.
inline constexpr std::size_t kMaxTokenBytes = std::size_t{64} << 20;

}  // namespace pmudb::importers::c
