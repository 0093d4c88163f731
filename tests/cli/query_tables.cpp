#include "query_tables.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/model/text.hpp"

namespace pmudb::test {
namespace {

constexpr const char* kHaswellEvents = R"([
{"EventName": "LOADS.HIT", "EventCode": "0xd1", "UMask": "0x1", "BriefDescription": "Loads that hit"},
{"EventName": "LOAD_UOPS.MISS", "EventCode": "0xd1", "UMask": "0x2", "BriefDescription": "Loads that missed the L2 cache"},
{"EventName": "UOPS.ANY", "EventCode": "0x0f", "UMask": "0x1", "BriefDescription": "Micro-operations"},
{"EventName": "DIVIDES", "EventCode": "0x14", "BriefDescription": "Divisions"}
])";

constexpr const char* kSkylakeEvents = R"json([
{"EventName": "LOADS.HIT", "EventCode": "0xd1", "UMask": "0x1", "Counter": "0,1", "Errata": "SKL999",
 "BriefDescription": "Loads that hit"},
{"EventName": "LOADS.MISS", "EventCode": "0xd1", "UMask": "0x2", "BriefDescription": "Loads that missed the L2 cache"},
{"EventName": "STORES.HIT", "EventCode": "0xd2", "UMask": "0x1", "BriefDescription": "=Stores that \"hit\", at last"},
{"EventName": "STORES.LATE", "EventCode": "0xd2", "UMask": "0x4", "BriefDescription": "Stores that waited for a miss"},
{"EventName": "UOPS.ANY", "EventCode": "0x0e", "UMask": "0x1", "BriefDescription": "Micro-operations"},
{"EventName": "UOPS.STALLS", "EventCode": "0x0e", "UMask": "0x1", "CounterMask": "1", "Invert": "1",
 "BriefDescription": "Idle cycles"},
{"EventName": "ASSISTS", "EventCode": "0x14", "BriefDescription": "Microcode assists", "Deprecated": "1"},
{"EventName": "FRONT.TLB", "EventCode": "0xc6", "UMask": "0x1", "MSRIndex": "0x3F7", "MSRValue": "0x14",
 "BriefDescription": "Tagged by the TLB"},
{"EventName": "FRONT.DSB", "EventCode": "0xc6", "UMask": "0x1", "MSRIndex": "0x3F7", "MSRValue": "0x11",
 "BriefDescription": "Tagged by the decoded cache"},
{"EventName": "RETIRED", "EventCode": "0xc0", "BriefDescription": "Instructions"},
{"EventName": "UNC_LOOKUPS.ANY", "EventCode": "0x34", "UMask": "0x8f", "Unit": "CBO", "BriefDescription": "Look-ups"},
{"MetricName": "hit_rate", "MetricExpr": "LOADS.HIT / (LOADS.HIT + LOADS.MISS)", "ScaleUnit": "100%",
 "BriefDescription": "Share of loads that hit"}
])json";

constexpr const char* kSkylakeUmasks = R"(
static const intel_x86_umask_t skl_loads[] = {
  {.uname = "HIT", .udesc = "Hits", .ucode = 0x100, .uflags = INTEL_X86_DFL},
  {.uname = "MISS", .udesc = "Misses", .ucode = 0x800},
  {.uname = "SPLIT", .udesc = "Split in two", .ucode = 0x1000},
  {.uname = "LOCKED", .udesc = "Locked", .ucode = 0x4000, .uflags = INTEL_X86_NCOMBO},
};)";

constexpr const char* kSkylakeEntries = R"(
  {.name = "LOADS", .desc = "Loads", .code = 0xd1, .modmsk = INTEL_V4_ATTRS, .cntmsk = 0xf, .ngrp = 1,
   .numasks = LIBPFM_ARRAY_SIZE(skl_loads), .umasks = skl_loads},
  {.name = "INSTRUCTIONS_DONE", .desc = "Instructions", .code = 0xc0, .modmsk = INTEL_V4_ATTRS, .cntmsk = 0xf},)";

}  // namespace

void QueryCatalog::import(const std::string& name, const std::string& path,
                          std::vector<std::string> options) const {
  options.insert(options.begin(), {"import", "--name", name, files.path(path)});
  if (const Outcome outcome = run(options); outcome.status != 0) {
    throw std::runtime_error(outcome.err);
  }
}

void QueryCatalog::import_text(const std::string& name, const std::string& path, const std::string& text,
                               std::vector<std::string> options) const {
  files.write(path, text);
  import(name, path, std::move(options));
}

Outcome QueryCatalog::run(std::vector<std::string> words, const std::string& input) const {
  words.insert(words.end(), {"--db", path()});
  return run_pmudb(words, input);
}

std::vector<std::string> QueryCatalog::rows(std::vector<std::string> words,
                                            const std::vector<std::string>& columns) const {
  words.insert(words.end(), {"--format", "csv"});
  const Outcome outcome = run(words);
  const std::vector<std::string_view> lines = split(trim(outcome.out), '\n');
  if (lines.empty()) {
    throw std::runtime_error(outcome.err);
  }
  const std::vector<std::string_view> header = split(lines.front(), ',');
  std::vector<std::string> found;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::vector<std::string> cells;
    for (const std::string& column : columns) {
      const auto place = static_cast<std::size_t>(std::ranges::find(header, column) - header.begin());
      const std::string_view cell = split(lines[i], ',').at(place);
      cells.emplace_back(place + 1 == header.size() ? lines[i].substr(cell.data() - lines[i].data()) : cell);
    }
    found.emplace_back(trim(join(cells, " ")));
  }
  return found;
}

const QueryCatalog& made_up_catalog() {
  static const QueryCatalog catalog;
  [[maybe_unused]] static const bool is_filled = [] {
    catalog.files.write("x86/mapfile.csv",
                        "id,version,folder,type\nGenuineIntel-6-3C,v1,haswell,core\nGenuineIntel-6-(4E|5E),"
                        "v1,skylake,core\n");
    catalog.files.write("x86/haswell/made-up.json", kHaswellEvents);
    catalog.files.write("x86/skylake/made-up.json", kSkylakeEvents);
    catalog.import("json", "x86");
    catalog.import_text("header", "skl.h", skylake_header(kSkylakeUmasks, kSkylakeEntries));
    return true;
  }();
  return catalog;
}

std::string skylake_header(const std::string& umask_arrays, const std::string& events) {
  return umask_arrays + "\nstatic const intel_x86_entry_t intel_skl_pe[] = {" + events + "\n};\n";
}

}  // namespace pmudb::test
