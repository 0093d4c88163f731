#include "importers/libpfm/libpfm.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "importers/libpfm/lone_table.hpp"
#include "importers/libpfm/tree.hpp"

namespace pmudb::importers::libpfm {
namespace {

/// Where libpfm's C files are, if the tree is libpfm's, or its `lib` folder.
std::optional<std::string> lib_folder(const SourceTree& tree) {
  for (const std::string folder : {"lib/", ""}) {
    if (tree.is_folder() && tree.contains(folder + "pfmlib_priv.h")) {
      return folder;
    }
  }
  return std::nullopt;
}

bool looks_like_table(const SourceTree& tree, const std::string& name) {
  if (tree.is_folder() && (!name.ends_with(".h") || name.find('/') != std::string::npos)) {
    return false;
  }
  // POWER's tables start with a macro for each event, and the Itanium ones have them between their entries.
  constexpr std::string_view kMarks[] = {"intel_x86_umask_t", "intel_x86_entry_t",
                                         "amd64_umask_t",     "amd64_entry_t",
                                         "arm_entry_t",       "netburst_entry_t",
                                         "sparc_entry_t",     "mips_entry_t",
                                         "pme_power_entry_t", "pme_torrent_entry_t",
                                         "pme_cpumf_ctr_t",   "pme_ita",
                                         "pme_mont_entry_t",  "_PME_PM_",
                                         "PME_ITA",           "PME_MONT_"};
  const std::string start = tree.peek(name);
  return std::ranges::any_of(
      kMarks, [&start](std::string_view mark) { return start.find(mark) != std::string::npos; });
}

bool recognises_libpfm(const SourceTree& tree) {
  return lib_folder(tree) || std::ranges::any_of(tree.names(), [&tree](const std::string& name) {
           return looks_like_table(tree, name);
         });
}

Source read_libpfm(SourceTree& tree, const ReadOptions& options) {
  if (const auto lib = lib_folder(tree)) {
    if (!options.pmu.empty() || !options.cpu.empty()) {
      fail(ErrorKind::bad_input,
           "libpfm's tree names its own PMUs and CPUs; --pmu and --cpu are for a lone table");
    }
    Source source = read_tree(tree, *lib);
    source.licence = "MIT";
    return source;
  }
  Source source;
  Issues issues(source);
  c::Files files(tree, {});
  for (const std::string& name : tree.names()) {
    if (looks_like_table(tree, name) || (!tree.is_folder() && !options.format.empty())) {
      read_lone_tables(name, files, options, source, issues);
      if (tree.peek(name).find("Permission is hereby granted, free of charge") != std::string::npos) {
        source.licence = "MIT";
      }
    }
  }
  return source;
}

}  // namespace

Importer importer() { return {"libpfm", recognises_libpfm, read_libpfm}; }

}  // namespace pmudb::importers::libpfm
