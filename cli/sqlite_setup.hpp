#pragma once

namespace pmudb::cli {

/// Tunes SQLite for a short process in which one thread uses it. Call it before anything else of SQLite's.
///
/// Most of a command's time goes into parsing the schema and a few statements, and much of that into small
/// allocations: Debian builds SQLite without its own pool for them.
void set_up_sqlite();

}  // namespace pmudb::cli
