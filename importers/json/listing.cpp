#include "importers/json/listing.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"

namespace pmudb::importers::json {
namespace {

/// No line of an event file starts with a digit.
std::optional<std::uint64_t> listed_number(std::string_view line) {
  return parse_digits(line.substr(0, line.find_first_not_of("0123456789")), 10);
}

}  // namespace

bool is_listing(std::string_view text) {
  if (trim(text).starts_with('[') || trim(text).starts_with('{')) {
    return false;
  }
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    return listed_number(line) && (line.find("\"EventCode\"") != std::string_view::npos ||
                                   line.find("\"UMask\"") != std::string_view::npos);
  });
}

void refuse_listing(const TextFile& file) {
  if (!is_listing(file.text)) {
    return;
  }
  std::uint64_t shown = 0;
  std::uint64_t last = 0;
  for (const std::string_view line : split(file.text, '\n')) {
    if (const auto number = listed_number(line)) {
      ++shown;
      last = std::max(last, *number);
    }
  }
  const std::string flaw =
      shown < last ? fmt::format(
                         "a search listing of a JSON event file, with lines missing: it shows {} of "
                         "at least {}. A hidden line may hold an event's name or some of its bits",
                         shown, last)
                   : "a listing of a JSON event file, with a number before each line";
  fail(ErrorKind::bad_input,
       "{}:1: this is {}. Import the file itself instead, with --cpu MODEL: perf's are in "
       "tools/perf/pmu-events/arch of the Linux source, and the default catalog already has them",
       file.name, flaw);
}

}  // namespace pmudb::importers::json
