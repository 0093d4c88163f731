#include "cli/sqlite_setup.hpp"

#include <sqlite3.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>

namespace pmudb::cli {
namespace {

/// Small blocks of whole words, each after a word with its length. A freed block waits for the next request
/// of that length.
class SmallBlocks {
 public:
  /// Null if the size is not small, or the pool is used up.
  void* take(int size) {
    const std::size_t length = std::max<std::size_t>(1, (static_cast<std::size_t>(size) + kWord - 1) / kWord);
    if (length >= first_free_.size()) {
      return nullptr;
    }
    if (const std::uint64_t block = first_free_[length]; block != 0) {
      first_free_[length] = words_[block];
      return &words_[block];
    }
    if (used_ + 1 + length > words_.size()) {
      return nullptr;
    }
    words_[used_] = length;
    used_ += 1 + length;
    return &words_[used_ - length];
  }

  void give_back(void* block) {
    const std::size_t index = index_of(block);
    words_[index] = first_free_[words_[index - 1]];
    first_free_[words_[index - 1]] = index;
  }

  [[nodiscard]] bool holds(const void* block) const {
    return !std::less<>()(block, words_.data()) && std::less<>()(block, words_.data() + words_.size());
  }
  [[nodiscard]] int size_of(const void* block) const {
    return static_cast<int>(words_[index_of(block) - 1] * kWord);
  }

 private:
  static constexpr std::size_t kWord = sizeof(std::uint64_t);

  [[nodiscard]] std::size_t index_of(const void* block) const {
    return static_cast<std::size_t>(static_cast<const std::uint64_t*>(block) - words_.data());
  }

  std::array<std::uint64_t, 33'000> words_{};    ///< What one `encode` needs.
  std::array<std::uint64_t, 513> first_free_{};  ///< By length, an index into words_; 0 for none.
  std::size_t used_ = 0;
};

constexpr int kPageSlotSize = 4096 + 256;  // A page of the catalog, and SQLite's header for it.
constexpr int kPageSlots = 24;

struct alignas(4096) Memory {
  std::array<char, std::size_t{kPageSlotSize} * kPageSlots> pages{};
  SmallBlocks small;
};

constinit Memory memory;
constinit sqlite3_mem_methods heap{};

void* allocate(int size) {
  void* block = memory.small.take(size);
  return block != nullptr ? block : heap.xMalloc(size);
}

void release(void* block) { memory.small.holds(block) ? memory.small.give_back(block) : heap.xFree(block); }

int size_of(void* block) {
  return memory.small.holds(block) ? memory.small.size_of(block) : heap.xSize(block);
}

void* reallocate(void* block, int size) {
  if (!memory.small.holds(block)) {
    return heap.xRealloc(block, size);
  }
  void* moved = allocate(size);
  if (moved != nullptr) {
    std::memcpy(moved, block, static_cast<std::size_t>(std::min(size, size_of(block))));
    release(block);
  }
  return moved;
}

}  // namespace

void set_up_sqlite() {
  sqlite3_config(SQLITE_CONFIG_SINGLETHREAD);
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
#ifdef MADV_POPULATE_WRITE
  madvise(&memory, sizeof memory, MADV_POPULATE_WRITE);  // Cheaper than a fault for each page.
#endif
  sqlite3_config(SQLITE_CONFIG_PAGECACHE, memory.pages.data(), kPageSlotSize, kPageSlots);
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &heap);
  sqlite3_mem_methods methods = heap;
  methods.xMalloc = allocate;
  methods.xFree = release;
  methods.xRealloc = reallocate;
  methods.xSize = size_of;
  sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
}

}  // namespace pmudb::cli
