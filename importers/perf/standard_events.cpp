#include "importers/perf/standard_events.hpp"

#include "engine/model/text.hpp"
#include "importers/json/event_keys.hpp"

namespace pmudb::importers {

StandardEvents::StandardEvents(std::vector<json::Document> documents) : documents_(std::move(documents)) {
  for (const json::Document& document : documents_) {
    for (const json::Value& object : document.root().children) {
      for (const char* key : {"EventName", "MetricName"}) {
        if (!object.text_of(key).empty() && object.find("ArchStdEvent") == nullptr) {
          by_name_[to_lower(object.text_of(key))] = &object;
        }
      }
    }
  }
}

std::optional<json::Value> StandardEvents::resolve(const json::Value& reference) const {
  const auto standard = by_name_.find(to_lower(reference.text_of("ArchStdEvent")));
  if (standard == by_name_.end()) {
    return std::nullopt;
  }
  json::Value merged = *standard->second;
  merged.line = reference.line;
  for (const json::Value& member : reference.children) {
    const json::EventKey::Role role = json::event_key(member.key).role;
    if (role != json::EventKey::Role::field && role != json::EventKey::Role::encoding &&
        !member.text.empty()) {
      std::erase_if(merged.children, [&](const json::Value& other) { return other.key == member.key; });
      merged.children.push_back(member);
    }
  }
  return merged;
}

}  // namespace pmudb::importers
