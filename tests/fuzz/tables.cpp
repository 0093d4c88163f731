// Reads the input as each of PMUDB_FORMATS. It must be refused, or give records that the import can rely on.

#include "engine/model/text.hpp"
#include "fuzzing.hpp"
#include "importers/importer.hpp"

namespace pmudb::fuzz {
namespace {

void require_sound(const Source& source) {
  const auto require_file = [&](const Location& location) {
    require(location.file < source.files.size(), "a record is in a file that was read");
  };
  for (const Pmu& pmu : source.pmus) {
    require(pmu.table < source.tables.size(), "a PMU has a table");
    for (const std::size_t model : pmu.models) {
      require(model < source.models.size(), "a PMU's models exist");
    }
  }
  for (const EventTable& table : source.tables) {
    for (const Event& event : table.events) {
      require(!event.umask_set || *event.umask_set < source.umask_sets.size(), "an event's umasks exist");
      require_file(event.location);
    }
    for (const Metric& metric : table.metrics) {
      require(!metric.name.empty(), "a metric has a name");
      require_file(metric.location);
    }
  }
  for (const UmaskSet& set : source.umask_sets) {
    require_file(set.location);
    for (const Umask& umask : set.umasks) {
      require(umask.group < kMaxUmaskGroups, "a umask's group is in range");
      require_file(umask.location);
    }
  }
}

/// Whether one of the formats accepts it.
bool exercise(std::string_view text) {
  const std::map<std::string, std::string> files = files_of(text);
  bool is_accepted = false;
  for (const std::string_view format : split(files.empty() ? "" : PMUDB_FORMATS, ',')) {
    is_accepted |= accepts([&] {
      importers::SourceTree tree = importers::SourceTree::of(files, files.size() > 1);
      require_sound(importers::read_source(tree, {.format = std::string(format)}));
    });
  }
  return is_accepted;
}

}  // namespace

/// A start input that is refused would leave the code behind the refusal unexplored.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  for (const auto& input : std::filesystem::directory_iterator(PMUDB_START_INPUTS)) {
    require(exercise(text_in(input)), (input.path().string() + " is accepted").c_str());
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  exercise(text_of(data, size));
  return 0;
}

}  // namespace pmudb::fuzz
