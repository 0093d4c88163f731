#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "importers/json/document.hpp"

namespace pmudb::importers {

/// The events and metrics that an architecture defines once, and that its CPUs name with ArchStdEvent.
class StandardEvents {
 public:
  explicit StandardEvents(std::vector<json::Document> documents);

  [[nodiscard]] const std::vector<json::Document>& documents() const { return documents_; }

  /// The standard object that `reference` names, with the reference's line and its own members, but for those
  /// that would change the encoding. Empty if there is none of that name.
  [[nodiscard]] std::optional<json::Value> resolve(const json::Value& reference) const;

 private:
  std::vector<json::Document> documents_;
  std::map<std::string, const json::Value*> by_name_;
};

}  // namespace pmudb::importers
