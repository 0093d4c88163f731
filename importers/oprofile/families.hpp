#pragma once

#include <string_view>

namespace pmudb::importers::oprofile {

/// What OProfile's program, and not its tables, knows of the CPUs whose ARCH/MODEL starts with `prefix`.
struct Family {
  std::string_view prefix;
  std::string_view layout;  ///< Empty if the codes cannot be encoded.
  std::string_view device;
  bool has_masks = false;  ///< A mask other than 0 has a place in the layout.
  /// The `counters:` lists name just the counters that the CPU has. Arm's are shared by CPUs that have fewer.
  bool lists_its_counters = false;
  std::string_view refusal;
};

/// Null if pmudb does not know the architecture.
[[nodiscard]] const Family* family_of(std::string_view folder);

}  // namespace pmudb::importers::oprofile
