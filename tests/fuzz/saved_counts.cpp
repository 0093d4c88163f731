#include "importers/counts/saved_counts.hpp"

#include "fuzzing.hpp"

namespace pmudb::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  accepts([&] {
    const importers::TextFile file{.name = "input", .text = std::string(text_of(data, size))};
    for (const importers::SavedCount& count : importers::read_saved_counts(file).counts) {
      require(count.value || !count.status.empty(), "a count has a value or a status");
    }
  });
  return 0;
}

}  // namespace pmudb::fuzz
