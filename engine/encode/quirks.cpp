#include "engine/encode/quirks.hpp"

#include <array>

#include "engine/encode/draft.hpp"
#include "engine/model/fail.hpp"

namespace pmudb::encode {
namespace {

/// Intel's edge detector compares the count with the counter mask, so with a mask of 0 it never fires.
void edge_needs_cmask(Draft& draft) {
  constexpr std::uint64_t kEdge = 1U << 18;
  constexpr std::uint64_t kCounterMask = 0xff000000;
  if ((draft.image[Word::config] & (kEdge | kCounterMask)) == kEdge) {
    fail(ErrorKind::bad_combination, "{}: edge detection needs a counter mask; add :c=1", draft.name());
  }
}

struct NamedQuirk {
  std::string_view name;
  Quirk apply;
};

constexpr std::array kQuirks{
    NamedQuirk{"edge_needs_cmask", edge_needs_cmask},
};

}  // namespace

Quirk find_quirk(std::string_view name) {
  for (const NamedQuirk& quirk : kQuirks) {
    if (quirk.name == name) {
      return quirk.apply;
    }
  }
  return nullptr;
}

}  // namespace pmudb::encode
