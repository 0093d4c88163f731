#include "engine/encode/tables.hpp"

namespace pmudb::encode {

const CompiledLayout* Tables::layout(std::string_view name) {
  auto found = layouts_.find(name);
  if (found == layouts_.end()) {
    auto stored = name.empty() ? std::nullopt : store_.layout(name);
    found = layouts_.emplace(name, stored ? &keep(std::move(*stored)) : nullptr).first;
  }
  return found->second;
}

const CompiledLayout& Tables::keep(Layout layout) {
  return *kept_layouts_.emplace_back(std::make_unique<CompiledLayout>(std::move(layout)));
}

const CompiledEvent& Tables::event(std::int64_t id, const CompiledLayout& layout) {
  const CompiledEvent*& event = events_[{id, &layout}];
  if (event == nullptr) {
    event = &kept_events_.emplace_back(std::make_unique<Kept>(store_.event(id), layout))->compiled;
  }
  return *event;
}

const CompiledEvent& Tables::keep(Event event, const CompiledLayout& layout) {
  return kept_events_.emplace_back(std::make_unique<Kept>(StoredEvent{.event = std::move(event)}, layout))
      ->compiled;
}

}  // namespace pmudb::encode
