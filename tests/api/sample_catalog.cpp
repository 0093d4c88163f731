#include "sample_catalog.hpp"

#include "pmudb/import.hpp"
#include "tests/support/scratch.hpp"

namespace pmudb::test {
namespace {

constexpr const char* kAmdTable = R"(
static const amd64_umask_t amd64_fam17h_fetches[] = {
  { .uname = "NEAR", .udesc = "From nearby", .ucode = 0x1, .uflags = AMD64_FL_DFL },
  { .uname = "FAR", .udesc = "From afar", .ucode = 0x2 },
};
static const amd64_umask_t amd64_fam17h_stalls[] = {
  { .uname = "READ", .udesc = "On a read", .ucode = 0x1, .uflags = AMD64_FL_NCOMBO },
  { .uname = "WRITE", .udesc = "On a write", .ucode = 0x2, .uflags = AMD64_FL_NCOMBO },
};
static const amd64_entry_t amd64_fam17h_pe[] = {
  { .name = "FETCHES", .desc = "Sample fetches", .code = 0x1c2, .modmsk = AMD64_FAM17H_ATTRS, .ngrp = 1,
    .numasks = LIBPFM_ARRAY_SIZE(amd64_fam17h_fetches), .umasks = amd64_fam17h_fetches },
  { .name = "STALLS", .desc = "Sample stalls", .code = 0x87, .modmsk = AMD64_FAM17H_ATTRS, .ngrp = 1,
    .numasks = LIBPFM_ARRAY_SIZE(amd64_fam17h_stalls), .umasks = amd64_fam17h_stalls },
  { .name = "TICKS", .desc = "Sample ticks", .code = 0x76, .modmsk = AMD64_FAM17H_ATTRS },
};
)";

constexpr const char* kZenJson = R"([
  {"EventName": "fetches.near", "EventCode": "0x1c2", "UMask": "0x1", "BriefDescription": "Near"},
  {"EventName": "fetches.far", "EventCode": "0x1c2", "UMask": "0x4", "BriefDescription": "Far"},
  {"EventName": "only_json.one", "EventCode": "0x29", "UMask": "0x1", "BriefDescription": "One"},
  {"EventName": "only_json.two", "EventCode": "0x29", "UMask": "0x2", "BriefDescription": "Two"}
])";

constexpr const char* kCoreJson = R"([
  {"EventName": "LOADS.HIT", "EventCode": "0xd4", "UMask": "0x1", "Counter": "0,1,2,3", "BriefDescription": "Hits"},
  {"EventName": "LOADS.MISS", "EventCode": "0xd4", "UMask": "0x8", "CounterMask": "1", "Counter": "0,1,2,3",
   "BriefDescription": "Misses"},
  {"EventName": "OLD.NAME", "EventCode": "0x11", "UMask": "0x1", "Deprecated": "1", "BriefDescription": "Old"},
  {"EventName": "ONE.A", "EventCode": "0x48", "UMask": "0x1", "Counter": "2", "BriefDescription": "A"},
  {"EventName": "ONE.B", "EventCode": "0xa3", "UMask": "0x8", "Counter": "2", "BriefDescription": "B"}
])";

}  // namespace

const std::string& sample_catalog() {
  static const Scratch scratch;
  static const std::string path = [] {
    std::string db = scratch.path("sample.db");
    import_source(db, {scratch.write("amd.h", kAmdTable)}, {.strict = true});
    import_source(db, {scratch.write("zen.json", kZenJson)}, {.cpu = "amdzen1", .strict = true});
    import_source(db, {scratch.write("core.json", kCoreJson)}, {.cpu = "broadwell", .strict = true});
    return db;
  }();
  return path;
}

}  // namespace pmudb::test
