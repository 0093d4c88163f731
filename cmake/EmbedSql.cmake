# Script: writes OUTPUT, the C++ source that holds every .sql file below FOLDER.

file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.sql)
set(rows "")
set(defining "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "    File{\"${name}\"sv, R\"embedded(${text})embedded\"sv},\n")
  if(name MATCHES "^(schema|views|facts)/")
    string(APPEND defining "${text}")
  endif()
endforeach()
string(SHA256 digest "${defining}")
file(WRITE ${OUTPUT} "#include <array>
#include \"sql/embedded.hpp\"
namespace pmudb::sql {
using namespace std::string_view_literals;
constexpr std::array kFiles{\n${rows}};
std::span<const File> all_files() { return kFiles; }
std::string_view digest() { return \"${digest}\"; }
}
")
