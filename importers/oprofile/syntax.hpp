#pragma once

// The two kinds of file, read line by line. Nothing here looks beyond one file.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/model/source.hpp"
#include "importers/source_tree.hpp"

namespace pmudb::importers::oprofile {

enum class FileKind { events, unit_masks };

/// What a file is, judged by its records; empty if it has none of either kind.
[[nodiscard]] std::optional<FileKind> kind_of(std::string_view text);

/// Splices in the file of the same kind from another ARCH/MODEL folder.
struct Include {
  std::string folder;
  int line = 0;
};

struct EventLine {
  Event event;              ///< With no umask set yet.
  std::string mask_tables;  ///< Their names, with commas between.
};

using Record = std::variant<Include, EventLine, UmaskSet>;

/// The records of a file of that kind, in order. A malformed one is left out and noted in `issues`.
/// Throws Error (limit) past kMaxMasksInTable.
[[nodiscard]] std::vector<Record> parse(const TextFile& file, FileKind kind,
                                        std::vector<ImportIssue>& issues);

}  // namespace pmudb::importers::oprofile
