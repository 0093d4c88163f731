#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "engine/encode/compiled_event.hpp"
#include "engine/model/event_store.hpp"

namespace pmudb::encode {

/// What has been read of a catalog, event by event. All that it returns lives as long as it does.
class Tables {
 public:
  explicit Tables(EventStore& store) : store_(store) {}

  [[nodiscard]] EventStore& store() { return store_; }

  /// Null if the catalog has no layout of that name.
  [[nodiscard]] const CompiledLayout* layout(std::string_view name);
  /// Keeps a layout that is not in the catalog.
  [[nodiscard]] const CompiledLayout& keep(Layout layout);
  /// The layout with no fields or modifiers, for events that are only the words of an attr.
  [[nodiscard]] const CompiledLayout& plain_layout() const { return plain_layout_; }

  /// `layout` is one that this object returned.
  [[nodiscard]] const CompiledEvent& event(std::int64_t id, const CompiledLayout& layout);
  /// Keeps an event that is not in the catalog.
  [[nodiscard]] const CompiledEvent& keep(Event event, const CompiledLayout& layout);

 private:
  struct Kept {
    Kept(StoredEvent stored, const CompiledLayout& layout)
        : records(std::move(stored)), compiled(records.event, records.umasks, layout) {}

    StoredEvent records;
    CompiledEvent compiled;
  };

  EventStore& store_;
  CompiledLayout plain_layout_{Layout()};
  std::map<std::string, const CompiledLayout*, std::less<>> layouts_;
  std::map<std::pair<std::int64_t, const CompiledLayout*>, const CompiledEvent*> events_;
  std::vector<std::unique_ptr<CompiledLayout>> kept_layouts_;
  std::vector<std::unique_ptr<Kept>> kept_events_;
};

}  // namespace pmudb::encode
