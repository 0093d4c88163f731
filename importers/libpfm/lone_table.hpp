#pragma once

#include <string>

#include "importers/c/files.hpp"
#include "importers/importer.hpp"
#include "importers/libpfm/record.hpp"

namespace pmudb::importers::libpfm {

/// Adds the tables of a header that no descriptor speaks for. Their names tell what a descriptor would.
/// Throws Error (bad_input) if `options` names one PMU and there are several, or if two have one name.
void read_lone_tables(const std::string& file, c::Files& files, const ReadOptions& options, Source& source,
                      Issues& issues);

/// Notes each table of the unit that breaks off.
void report_cut_offs(Reading& reading);

/// Notes that the source lacks all or part of a table.
void mark_cut_off(const c::Token& at, Reading& reading);

}  // namespace pmudb::importers::libpfm
