#include "importers/oprofile/families.hpp"

#include <algorithm>

namespace pmudb::importers::oprofile {
namespace {

constexpr std::string_view kOwnNumbering =
    "its code is OProfile's own numbering, not the hardware's; libpfm's table has the event without _GRPn";

/// The first that matches applies.
constexpr Family kFamilies[] = {
    {.prefix = "i386/athlon", .layout = "op_amd_k7", .device = "cpu", .has_masks = true},
    {.prefix = "i386/p4", .layout = "op_pentium4", .has_masks = true},
    {.prefix = "i386/", .layout = "op_intel", .device = "cpu", .has_masks = true},
    {.prefix = "x86-64/", .layout = "op_amd", .device = "cpu", .has_masks = true},
    {.prefix = "ppc64/970", .refusal = kOwnNumbering},
    {.prefix = "ppc64/power4", .refusal = kOwnNumbering},
    {.prefix = "ppc64/power5", .refusal = kOwnNumbering},
    {.prefix = "ppc64/power6", .refusal = kOwnNumbering},
    {.prefix = "ppc64/power7", .refusal = kOwnNumbering},
    {.prefix = "ppc64/", .layout = "op_power", .device = "cpu", .has_masks = true},
    {.prefix = "ppc/7450", .layout = "op_number", .lists_its_counters = true},
    {.prefix = "ppc/", .layout = "op_raw", .device = "cpu", .lists_its_counters = true},
    {.prefix = "arm/armv8", .layout = "op_raw", .device = "armv8_pmuv3"},
    {.prefix = "arm/", .layout = "op_raw"},
    {.prefix = "s390/", .layout = "op_s390", .device = "cpum_cf"},
    {.prefix = "mips/", .layout = "op_number", .lists_its_counters = true},
    {.prefix = "alpha/", .layout = "op_number"},
    {.prefix = "tile/", .layout = "op_number", .lists_its_counters = true},
};

}  // namespace

const Family* family_of(std::string_view folder) {
  const auto* found = std::ranges::find_if(
      kFamilies, [&](const Family& family) { return folder.starts_with(family.prefix); });
  return found == std::end(kFamilies) ? nullptr : found;
}

}  // namespace pmudb::importers::oprofile
