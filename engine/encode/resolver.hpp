#pragma once

// Being written. This much of it is settled.

#include <optional>
#include <string_view>
#include <vector>

#include "engine/model/event_store.hpp"
#include "engine/model/kernel.hpp"
#include "pmudb/encoding.hpp"
#include "pmudb/options.hpp"

namespace pmudb::encode {

class Tables;  // The cache over an EventStore: `Tables(EventStore&)`.

/// Turns event strings into encodings, for one target.
class Resolver {
 public:
  Resolver(Tables& tables, Kernel& kernel, Target target);

  /// Encodes a name, list or group in either dialect. Throws Error if any part is refused.
  /// With `compare_sources`, other sources that give other bits for a name are among the warnings.
  [[nodiscard]] Encoded encode(std::string_view text, bool compare_sources = true);
  /// Only the attr, of a string that has one result; builds no text.
  [[nodiscard]] PerfAttr encode_attr(std::string_view text);

  /// The CPU that --cpu named, or else the machine's.
  [[nodiscard]] const Cpu& cpu();
  /// That CPU's PMUs, in the order in which their sources are asked.
  [[nodiscard]] std::vector<StoredPmu> pmus();
};

}  // namespace pmudb::encode
