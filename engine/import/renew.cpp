#include "engine/import/renew.hpp"

#include <algorithm>

#include "engine/catalog/edition.hpp"
#include "engine/catalog/reset.hpp"
#include "engine/import/add_source.hpp"
#include "engine/model/text.hpp"
#include "engine/rows/whole_source.hpp"

namespace pmudb::import {

void renew(catalog::Draft& draft, rows::Queries* stock) {
  std::vector<rows::StoredSource> fresh;
  if (stock != nullptr) {
    fresh = rows::stored_sources(*stock);
  }
  std::vector<std::pair<rows::Provenance, Source>> kept;
  for (const rows::StoredSource& old : rows::stored_sources(draft)) {
    const auto is_namesake = [&](const rows::StoredSource& other) { return same_name(other.name, old.name); };
    if (!old.is_stock || std::ranges::none_of(fresh, is_namesake)) {
      kept.emplace_back(old, rows::read_whole_source(draft, old));
      std::erase_if(fresh, is_namesake);
    }
  }
  const std::string stock_digest = catalog::edition_of(stock != nullptr ? *stock : draft).stock_digest;

  catalog::reset_catalog(draft);
  catalog::set_stock_digest(draft, stock_digest);
  for (const rows::StoredSource& source : fresh) {
    add_source(draft, rows::read_whole_source(*stock, source), source);
  }
  // They come last, for the newest source of a format is asked first.
  for (auto& [provenance, source] : kept) {
    add_source(draft, std::move(source), provenance);
  }
}

}  // namespace pmudb::import
