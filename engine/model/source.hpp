#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/event.hpp"
#include "engine/model/metric.hpp"

namespace pmudb {

/// The events and metrics of one or more PMUs. Boxes that share a table share this record.
struct EventTable {
  /// The name of a layout in sql/facts. If it is empty, the import takes the layout that the kernel has for
  /// the PMU's CPU and device; where there is none, the events are listed but not encoded.
  std::string layout;
  std::vector<Event> events;
  std::vector<Metric> metrics;
  std::optional<std::string> refusal;  ///< Why none of its events can be encoded.
};

/// CPUs that a source describes together.
struct CpuModel {
  std::string name;
  /// Ids in the notation of perf's mapfiles: "GenuineIntel-6-(3D|47)", "0x00000000410fd0c0". With none,
  /// `name` is looked up among the CPU names of sql/facts.
  std::vector<std::string> id_patterns;
  /// An id that an earlier model of the source matches is not this one's, as in perf's mapfiles.
  bool first_match_wins = false;
};

struct Pmu {
  std::string name;    ///< Unique in its source: "skl", "skylakex/uncore_cha", "x86-64/family15h".
  std::string device;  ///< Its name in sysfs; empty if the source does not say or Linux has none.
  std::string description;
  std::size_t table = 0;            ///< An index into Source::tables.
  std::vector<std::size_t> models;  ///< Indexes into Source::models; none if it is bound to no CPU.
  unsigned general_counters = 0;    ///< 0 if the source does not say.
  unsigned fixed_counters = 0;
  /// For a unit of a system-on-chip: a regular expression for its `identifier` in sysfs.
  std::string identifier;
  std::optional<std::uint64_t> number;  ///< What its source's programs know it by: libpfm's pfm_pmu_t.
};

struct SourceFile {
  std::string name;  ///< Relative to the imported tree.
  std::string hash;  ///< XXH64 of its bytes, in hex.
};

/// Something in a source that was left out, repaired or cannot be encoded.
struct ImportIssue {
  std::string file;
  int line = 0;  ///< 0 if it is about the whole file.
  std::string message;
};

/// All that one import holds.
struct Source {
  std::string format;  ///< libpfm, perf, intel, arm, oprofile or papi.
  std::string version;
  std::string licence;
  bool cut_off = false;    ///< A file ended in the middle of a table, or before it.
  std::string cut_off_at;  ///< "file:line", as the importer found it. A catalog does not keep this.
  std::vector<SourceFile> files;
  std::vector<CpuModel> models;
  std::vector<Pmu> pmus;
  std::vector<EventTable> tables;
  std::vector<UmaskSet> umask_sets;
  std::vector<ImportIssue> issues;
};

}  // namespace pmudb
