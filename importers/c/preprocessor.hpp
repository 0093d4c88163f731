#pragma once

#include <vector>

#include "importers/c/files.hpp"
#include "importers/c/macros.hpp"

namespace pmudb::importers::c {

/// Appends the tokens of a file to `output`, as C's preprocessor leaves them, with an end_of_file after each
/// file that it includes and after itself. An include that is not in the tree is passed over.
/// Throws Error: bad_input for an `#if` that cannot be decided, limit past the limits of limits.hpp.
void preprocess(const std::vector<Token>& file, Files& files, Macros& macros, std::vector<Token>& output);

}  // namespace pmudb::importers::c
