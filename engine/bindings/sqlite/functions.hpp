#pragma once

struct sqlite3;

namespace pmudb::sqlite {

/// Gives the connection pmudb_encode(event [, cpu]) and pmudb_decode(code [, cpu]), which read the catalog
/// that it has open or attached. Returns SQLite's result code.
[[nodiscard]] int add_functions(sqlite3* connection) noexcept;

}  // namespace pmudb::sqlite
