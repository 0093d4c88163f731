pmudb_module(sql sql)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.sql)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedSql.cmake
  DEPENDS ${scripts} ${PROJECT_SOURCE_DIR}/cmake/EmbedSql.cmake
  COMMENT "Embedding the SQL files")
target_sources(pmudb_sql PRIVATE ${embedded})
target_compile_options(pmudb_sql PRIVATE -Wno-overlength-strings)
