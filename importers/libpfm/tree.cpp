#include "importers/libpfm/tree.hpp"

#include <algorithm>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"
#include "importers/libpfm/detection.hpp"
#include "importers/libpfm/family.hpp"
#include "importers/libpfm/lone_table.hpp"

namespace pmudb::importers::libpfm {
namespace {

constexpr std::string_view kLinuxBuild =
    "#define __linux__ 1\n#define CONFIG_PFMLIB_OS_LINUX 1\n#define __attribute__(ignored)\n";

/// A PMU whose table libpfm puts together when it starts. It gets each event of the arrays with that prefix.
struct MadeTable {
  std::string_view pmu;
  std::string_view array_prefixes;
};

constexpr MadeTable kMadeTables[] = {
    {"ix86arch", "intel_x86_arch_pe"}, {"rapl", "intel_rapl_"}, {"amd64_rapl", "amd64_rapl_"},
    {"perf", "perf_static_events"},    {"perf_raw", ""},        {"cpum_cf", "cpumcf_fvn cpumcf_svn"}};

struct DescribedPmu {
  Pmu pmu;
  std::string variable;
  std::string detect_function;
  CpuModel model;
};

class TreeReader {
 public:
  TreeReader(SourceTree& tree, std::string lib)
      : tree_(tree),
        lib_(std::move(lib)),
        root_(lib_.ends_with("lib/") ? lib_.substr(0, lib_.size() - 4) : lib_),
        files_(tree, {lib_, root_ + "include/"}) {}

  Source read() {
    const std::string makefile = text_if_there(lib_ + "Makefile");
    for (const bool is_built : {true, false}) {
      for (const std::string& name : tree_.names()) {
        if (name.starts_with(lib_ + "pfmlib_") && name.ends_with(".c") &&
            is_built == (makefile.find(name.substr(lib_.size())) != std::string::npos)) {
          read_file(name);
        }
      }
    }
    add_pmus();
    for (const char* table : {"itanium", "itanium2", "montecito"}) {
      if (const std::string name = fmt::format("{}events/{}_events.h", lib_, table); tree_.contains(name)) {
        read_lone_tables(name, files_, {}, source_, issues_);
      }
    }
    source_.version = version();
    return std::move(source_);
  }

 private:
  std::string text_if_there(const std::string& name) {
    return tree_.contains(name) ? tree_.read(name).text : "";
  }

  void read_file(const std::string& name) {
    try {
      const std::vector<c::Token>& tokens = files_.tokens(name);
      if (name == lib_ + "pfmlib_common.c") {
        note_order(tokens);
        return;
      }
      c::Unit unit(files_, {&files_.built_in("<built-in>", kLinuxBuild), &tokens});
      Reading reading{unit, source_, issues_};
      report_cut_offs(reading);
      for (const c::Variable& variable : unit.variables()) {
        // Two definitions of one variable cannot both be linked: the later is in a file that libpfm left
        // behind.
        if (variable.type == "pfmlib_pmu_t" && variable.cut_off_at == nullptr &&
            variables_.emplace(variable.name).second) {
          read_descriptor(variable, reading);
        }
      }
      for (const auto& function : unit.function_bodies()) {
        if (function.first.find("detect") != std::string_view::npos) {
          detected_ids_.emplace(function.first, ids_of_function(function.second));
        }
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_input) {
        throw;
      }
      source_.issues.push_back({name, 0, fmt::format("its PMUs are left out: {}", error.what())});
    }
  }

  /// libpfm lists its PMUs under one #ifdef for each architecture; here all of them count.
  void note_order(const std::vector<c::Token>& tokens) {
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i - 1].is('&')) {
        ranks_.emplace(tokens[i].text, ranks_.size());
      }
    }
  }

  void read_descriptor(const c::Variable& variable, Reading& reading) {
    Record descriptor(variable.value, reading);
    DescribedPmu described{.variable = std::string(variable.name),
                           .detect_function = std::string(descriptor.name("pmu_detect"))};
    Pmu& pmu = described.pmu;
    pmu.name = descriptor.text("name");
    pmu.description = descriptor.text("desc");
    const std::string devices = descriptor.text("perf_name");
    pmu.device = devices.substr(0, devices.find(','));
    pmu.general_counters = counter_count(variable.value.find("num_cntrs"));
    pmu.fixed_counters = counter_count(variable.value.find("num_fixed_cntrs"));
    if (const c::Value* id = variable.value.find("pmu")) {
      pmu.number = id->number;
    }
    described.model = {.name = pmu.name, .id_patterns = ids_of_model_list(descriptor)};
    if (pmu.name.empty() || !names_.insert(pmu.name).second) {
      issues_.add(*variable.value.start,
                  fmt::format("{} is left out: its name is missing or taken", variable.name));
      return;
    }
    if (pmu.name.starts_with("cpum_")) {
      pmu.device = pmu.name;
    }
    const std::string_view encoder = descriptor.name("get_event_encoding[PFM_OS_NONE]");
    const Family* family = find_family(&Family::encoder, encoder);
    if (family == nullptr) {
      descriptor.refuse("get_event_encoding[PFM_OS_NONE]",
                        fmt::format("pmudb does not know the encoder '{}' of {}", encoder, pmu.name));
      const c::Variable* table = reading.unit.variable(descriptor.name("pe"));
      family = table == nullptr ? nullptr : find_family(&Family::entry_type, table->type);
    }
    const PmuView view = view_of(descriptor, pmu, family);
    const std::vector<const c::Value*> entries =
        entries_of(descriptor, *variable.value.start, pmu.name, family);
    pmu.table = family == nullptr ? source_.tables.size() : add_table(*family, entries, reading, view);
    if (!descriptor.refusal().empty()) {
      // A copy, as other PMUs may have the table.
      EventTable refused = family == nullptr ? EventTable() : source_.tables[pmu.table];
      refused.refusal = descriptor.refusal();
      pmu.table = source_.tables.size();
      source_.tables.push_back(std::move(refused));
    }
    described_.push_back(described);
    if (pmu.name == "cpum_cf" && family != nullptr) {
      add_machine_counters(described, *family, reading, view);
    }
  }

  static unsigned counter_count(const c::Value* member) {
    const std::uint64_t count = member == nullptr ? 0 : member->number.value_or(0);
    return count <= kFirstFixedCounter ? static_cast<unsigned>(count) : 0;
  }

  static PmuView view_of(Record& descriptor, const Pmu& pmu, const Family* family) {
    PmuView view{.id = std::string(descriptor.name("pmu")),
                 .revision = descriptor.number("pmu_rev"),
                 .is_core = descriptor.name("type") != "PFM_PMU_TYPE_UNCORE",
                 .device = pmu.device,
                 .counters = pmu.general_counters};
    Reading& reading = descriptor.reading();
    const Vocabulary& own =
        family == nullptr || family->pmu_flags == nullptr ? kPmuFlags : *family->pmu_flags;
    std::uint64_t flags = descriptor.number("flags");
    reading.take_words(flags, kPmuFlags, view.flags);
    reading.take_words(flags, own, view.flags);
    if (flags != 0) {
      descriptor.refuse("flags",
                        "pmudb does not know the flag " +
                            reading.names_of(flags, flags >> 16 == 0 ? kPmuFlags.prefix : own.prefix));
    }
    return view;
  }

  static std::vector<const c::Value*> entries_of(Record& descriptor, const c::Token& start,
                                                 const std::string& pmu, const Family* family) {
    const c::Unit& unit = descriptor.reading().unit;
    std::vector<const c::Value*> entries;
    if (const auto* made = std::ranges::find(kMadeTables, pmu, &MadeTable::pmu);
        made != std::end(kMadeTables)) {
      std::set<std::string> names;
      for (const c::Variable& array : unit.variables()) {
        const auto starts_name = [&array](std::string_view prefix) { return array.name.starts_with(prefix); };
        for (const c::Value& entry : array.value.items) {
          const c::Value* name = entry.find("name");
          if (name != nullptr && std::ranges::any_of(split(made->array_prefixes, ' '), starts_name) &&
              names.insert(name->text).second) {
            entries.push_back(&entry);
          }
        }
      }
      return entries;
    }
    const c::Variable* array = unit.variable(descriptor.name("pe"));
    if (array == nullptr && family != nullptr && !descriptor.name("pe").empty()) {
      mark_cut_off(start, descriptor.reading());
    }
    if (array == nullptr || family == nullptr || array->type != family->entry_type) {
      descriptor.refuse(
          "pe", fmt::format("the table of {} is missing, or of a type that pmudb does not know", pmu));
      return entries;
    }
    const std::uint64_t count = descriptor.number("pme_count");
    entries = entries_in(*array);
    entries.resize(std::min<std::uint64_t>(entries.size(), count));
    return entries;
  }

  /// On IBM Z one name has different numbers on different machines, so each machine's own counters make a
  /// PMU.
  void add_machine_counters(DescribedPmu described, const Family& family, Reading& reading,
                            const PmuView& view) {
    for (const c::Variable& array : reading.unit.variables()) {
      const std::vector<std::string_view> words = split(array.name, '_');
      if (words.size() == 3 && words[0] == "cpumcf" && words[1].starts_with('z')) {
        described.pmu.name = fmt::format("cpum_cf_{}", words[1]);
        described.pmu.number.reset();
        described.pmu.table = add_table(family, entries_in(array), reading, view);
        described.model.name = fmt::format("cf_{}", words[1]);
        described_.push_back(described);
      }
    }
  }

  void add_pmus() {
    std::ranges::stable_sort(described_, {}, [this](const DescribedPmu& described) {
      const auto found = ranks_.find(described.variable);
      return found == ranks_.end() ? ranks_.size() : found->second;
    });
    for (DescribedPmu& described : described_) {
      CpuModel& model = described.model;
      if (model.id_patterns.empty()) {
        model.id_patterns = detected_ids_[described.detect_function];
      }
      const auto is_same = [&model](const CpuModel& other) { return other.id_patterns == model.id_patterns; };
      const auto known =
          model.id_patterns.empty() ? source_.models.end() : std::ranges::find_if(source_.models, is_same);
      const auto index = static_cast<std::size_t>(known - source_.models.begin());
      if (!model.id_patterns.empty() || model.name != described.pmu.name) {
        described.pmu.models = {index};
        if (index == source_.models.size()) {
          source_.models.push_back(model);
        }
      }
      source_.pmus.push_back(std::move(described.pmu));
    }
  }

  /// "4.13.0", from the lines VERSION=4, REVISION=13 and AGE=0 of config.mk.
  std::string version() {
    std::vector<std::string> parts;
    const std::string text = text_if_there(root_ + "config.mk");
    for (const std::string_view line : split(text, '\n')) {
      const std::vector<std::string_view> sides = split(line, '=');
      if (sides.size() == 2 && (sides[0] == "VERSION" || sides[0] == "REVISION" || sides[0] == "AGE")) {
        parts.emplace_back(sides[1]);
      }
    }
    return join(parts, ".");
  }

  SourceTree& tree_;
  std::string lib_;
  std::string root_;
  c::Files files_;
  Source source_;
  Issues issues_{source_};
  std::vector<DescribedPmu> described_;
  std::set<std::string> variables_;
  std::set<std::string> names_;
  std::map<std::string_view, std::size_t> ranks_;
  std::map<std::string, std::vector<std::string>> detected_ids_;
};

}  // namespace

Source read_tree(SourceTree& tree, const std::string& lib) { return TreeReader(tree, lib).read(); }

}  // namespace pmudb::importers::libpfm
