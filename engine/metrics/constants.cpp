#include "engine/metrics/constants.hpp"

#include <algorithm>

#include "engine/model/cpu_id.hpp"
#include "engine/model/fail.hpp"
#include "engine/model/real_number.hpp"
#include "engine/model/text.hpp"

namespace pmudb::metrics {

void Constants::set(std::string_view name, double value) { values_[to_lower(name)] = value; }

void Constants::assign(std::string_view assignment) {
  const std::vector<std::string_view> sides =
      split(assignment.substr(assignment.starts_with('#') ? 1 : 0), '=');
  std::optional<double> value;
  if (sides.size() == 2 && !sides[0].empty()) {
    value = sides[1] == "on" ? 1 : sides[1] == "off" ? 0 : parse_real(sides[1]);
  }
  if (!value) {
    fail(ErrorKind::bad_value, "'{}' is no constant; write NAME=NUMBER, such as SMT_on=1", assignment);
  }
  set(sides[0], *value);
}

Figure Constants::get(std::string_view name) const {
  const std::string key = to_lower(name);
  if (const auto found = values_.find(key); found != values_.end()) {
    return {.value = found->second};
  }
  return missing(fmt::format("#{0} is not known; give it with --const {0}=VALUE", name));
}

Figure Constants::cpu_is(std::string_view id) const {
  if (cpu_id_.empty()) {
    return missing("it depends on the CPU's revision; give the whole id with --cpu");
  }
  const std::optional<CpuIds> actual = parse_cpu_id(cpu_id_);
  const std::optional<std::uint64_t> midr = parse_number(id);
  const std::vector<CpuIds> wanted =
      expand_cpu_pattern(midr ? fmt::format("{:#018x}", *midr) : std::string(id));
  return {.value =
              actual && std::ranges::any_of(
                            wanted, [&](const CpuIds& ids) { return shared_ids(ids, *actual) == actual; })
                  ? 1
                  : 0};
}

}  // namespace pmudb::metrics
