pmudb_module(cli cli RECURSE USES api sql_functions LINKS Boost::program_options)

add_executable(pmudb_program main.cpp)
set_target_properties(pmudb_program PROPERTIES OUTPUT_NAME pmudb)
target_link_libraries(pmudb_program PRIVATE pmudb_cli)
pmudb_warnings(pmudb_program)
if(PMUDB_STATIC)
  target_link_options(pmudb_program PRIVATE -static-libstdc++ -static-libgcc)
endif()

add_executable(pmudb_man EXCLUDE_FROM_ALL man/main.cpp)
target_link_libraries(pmudb_man PRIVATE pmudb_cli)
pmudb_warnings(pmudb_man)
