#include "importers/libpfm/lone_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/model/fail.hpp"
#include "engine/model/text.hpp"
#include "importers/libpfm/family.hpp"

namespace pmudb::importers::libpfm {
namespace {

using Renaming = std::array<std::string_view, 2>;

/// From an array's name to its PMU's, applied in order. '^' and '$' mark the ends of the name.
constexpr Renaming kArrayToPmu[] = {
    {"_pe$", "$"},
    {"_events$", "$"},
    {"^intel_", "^"},
    {"^x86_arch", "^ix86arch"},
    {"^arm_qcom", "^qcom"},
    {"_cortex_a", "_ac"},
    {"_neoverse_", "_"},
    {"^arm_thunderx2_unc", "^tx2"},
    {"fam11h$", "fam11h_turion$"},
    {"fam12h$", "fam12h_llano$"},
    {"fam14h$", "fam14h_bobcat$"},
    {"fam15h$", "fam15h_interlagos$"},
    {"_counters$", "$"},
    {"^cpumcf", "^cpum_cf"},
    {"^cpumsf", "^cpum_sf"},
    {"plus$", "p$"},
    {"^torrent", "^power_torrent"},
    {"skx_unc_c$", "skx_unc_cha$"},
    {"unc_c$", "unc_cbo$"},
    {"unc_h$", "unc_ha$"},
    {"unc_m$", "unc_imc$"},
    {"unc_i$", "unc_irp$"},
    {"unc_p$", "unc_pcu$"},
    {"unc_q$", "unc_qpi$"},
    {"unc_s$", "unc_sbo$"},
    {"unc_u$", "unc_ubo$"},
    {"unc_r2$", "unc_r2pcie$"},
    {"unc_r3$", "unc_r3qpi$"},
    {"unc_m3$", "unc_m3upi$"},
    {"upi_ll$", "upi$"},
};

/// From the end of an uncore PMU's name to its name in sysfs.
constexpr Renaming kBoxToDevice[] = {{"cbo0$", "cbox_0$"},    {"cbo$", "cbox$"},   {"sbo$", "sbox$"},
                                     {"ubo$", "ubox$"},       {"^_nb", "^amd_nb"}, {"^_l3", "^amd_l3"},
                                     {"imc_uclk", "mc_uclk"}, {"^_unc", "^uncore"}};

/// From the end of a hybrid CPU's PMU name to its name in sysfs.
constexpr Renaming kCoreToDevice[] = {{"_glc", "cpu_core"},
                                      {"_lnc", "cpu_core"},
                                      {"_grt", "cpu_atom"},
                                      {"_crt", "cpu_atom"},
                                      {"_skt", "cpu_atom"}};

/// The cores on which edge detection works without a counter mask.
constexpr std::string_view kCoresWithFreeEdge[] = {"ppro", "pii", "p6",  "pm",  "coreduo", "atom",
                                                   "slm",  "glm", "tmt", "knc", "ix86arch"};

/// An excerpt of an Itanium table is told by the macros between its entries.
struct Excerpt {
  std::string_view macro_prefix;
  std::string_view type;
  std::string_view array;
};

constexpr Excerpt kExcerpts[] = {{"PME_ITA2_", "pme_ita2_entry_t", "itanium2_pe"},
                                 {"PME_ITA_", "pme_ita_entry_t", "itanium_pe"},
                                 {"PME_MONT_", "pme_mont_entry_t", "montecito_pe"}};

std::string renamed(std::string_view name, std::span<const Renaming> renamings) {
  std::string marked = fmt::format("^{}$", name);
  for (const Renaming& renaming : renamings) {
    if (const std::size_t at = marked.find(renaming[0]); at != std::string::npos) {
      marked.replace(at, renaming[0].size(), renaming[1]);
    }
  }
  return marked.substr(1, marked.size() - 2);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Intel's families share a struct, so the name decides.
const Family* family_of(std::string_view type, std::string_view name) {
  if (!type.starts_with("intel_x86_")) {
    return find_family(&Family::entry_type, type == "amd64_umask_t" ? "amd64_entry_t" : type);
  }
  std::string_view encoder = "pfm_intel_x86_get_encoding";
  if (contains(name, "nhm_unc") || contains(name, "wsm_unc")) {
    encoder = "pfm_nhm_unc_get_encoding";
  } else if (contains(name, "_unc_") && !contains(name, "snb_unc")) {
    encoder = "pfm_intel_snbep_unc_get_encoding";
  } else if (contains(name, "rapl")) {
    encoder = "pfm_intel_rapl_get_encoding";
  }
  return find_family(&Family::encoder, encoder);
}

std::string intel_id_of(std::string_view pmu) { return "PFM_PMU_INTEL_" + to_upper(pmu); }

PmuView view_of(const std::string& name) {
  PmuView view{.id = intel_id_of(name), .counters = 4};
  for (const std::string_view mark : {"_unc", "_nb", "_l3"}) {
    if (const std::size_t at = name.find(mark); at != std::string::npos && view.is_core) {
      view.is_core = false;
      view.device = renamed(name.substr(at), kBoxToDevice);
    }
  }
  view.is_core =
      view.is_core && !contains(name, "rapl") && !contains(name, "_nest_") && !name.starts_with("tx2_");
  const auto add_if = [&view](bool holds, std::string_view flag) {
    if (holds) {
      view.flags.list.push_back(flag);
    }
  };
  add_if(name != "knc" && !contains(name, "rapl"), "RAW_UMASK");
  add_if(view.is_core && std::ranges::count(kCoresWithFreeEdge, name) == 0, "ECMASK");
  add_if(name.ends_with("_pcu"), "OCC");
  add_if(name == "skx_unc_cha", "CHA");
  for (const Renaming& core : kCoreToDevice) {
    if (name.ends_with(core[0])) {
      view.device = core[1];
    }
  }
  return view;
}

/// The table with the type and name that an excerpt lacks.
c::Variable declaration_of(const c::Variable& table, Reading& reading) {
  for (const Excerpt& excerpt : kExcerpts) {
    const std::size_t macros = reading.unit.macros().names_with_prefix(excerpt.macro_prefix).size();
    if (!table.type.empty() || macros == 0) {
      continue;
    }
    // Each entry has a macro for its index, and one more, after the last, counts them.
    const std::string count_macro = fmt::format("{}EVENT_COUNT", excerpt.macro_prefix);
    const auto count = reading.unit.constant(count_macro);
    if (table.cut_off_at == nullptr && (!reading.unit.macros().is_defined(count_macro) ||
                                        count.value_or(macros - 1) != table.value.items.size())) {
      mark_cut_off(*table.value.items.back().start, reading);
      reading.issues.add(
          *table.value.items.back().start,
          fmt::format("this is only a part of the table: it ends after {} entries, and no {} agrees",
                      table.value.items.size(), count_macro));
    }
    return {.type = excerpt.type, .name = excerpt.array};
  }
  return {.type = table.type, .name = table.name};
}

void add_lone_pmu(const c::Variable& table, const Family& family, const std::string& name,
                  const PmuView& view, const ReadOptions& options, Reading& reading) {
  Source& source = reading.source;
  Pmu pmu{.name = options.pmu.empty() ? name : options.pmu, .device = view.device};
  if (std::ranges::find(source.pmus, pmu.name, &Pmu::name) != source.pmus.end()) {
    fail(ErrorKind::bad_input, "{}: this is a second table for the PMU {}; {}", table.value.start->place(),
         pmu.name, options.pmu.empty() ? "import it as a source of its own" : "--pmu can name only one");
  }
  pmu.table = add_table(family, entries_in(table), reading, view);
  if (!options.cpu.empty()) {
    source.models = {{.name = options.cpu}};
    pmu.models = {0};
  }
  source.pmus.push_back(std::move(pmu));
}

void add_spare_umasks(Reading& reading) {
  for (const c::Variable& array : reading.unit.variables()) {
    const Family* family = array.type.ends_with("_umask_t") ? family_of(array.type, array.name) : nullptr;
    if (family != nullptr && family->read_spare_umasks != nullptr && array.cut_off_at == nullptr &&
        !reading.used_arrays.contains(&array)) {
      UmaskSet set = family->read_spare_umasks(array.value.items, reading, {});
      set.name = array.name;
      set.location = location_of(*array.value.start);
      reading.source.umask_sets.push_back(std::move(set));
    }
  }
}

}  // namespace

void mark_cut_off(const c::Token& at, Reading& reading) {
  if (!std::exchange(reading.source.cut_off, true)) {
    reading.source.cut_off_at = at.place();
  }
}

void report_cut_offs(Reading& reading) {
  for (const c::Variable& variable : reading.unit.variables()) {
    if (variable.cut_off_at != nullptr) {
      mark_cut_off(*variable.cut_off_at, reading);
      reading.issues.add(
          *variable.cut_off_at,
          fmt::format("{} is cut off here, after {} whole entries; the rest is missing",
                      variable.name.empty() ? "the table" : variable.name, variable.value.items.size()));
    }
  }
}

void read_lone_tables(const std::string& file, c::Files& files, const ReadOptions& options, Source& source,
                      Issues& issues) {
  const std::vector<c::Token>& tokens = files.tokens(file);
  c::Unit unit(files, {&files.built_in("<built-in>", lone_table_prelude()), &tokens});
  Reading reading{unit, source, issues};
  report_cut_offs(reading);
  const std::size_t pmus_before = source.pmus.size();
  for (const c::Variable& table : unit.variables()) {
    if (table.value.items.empty() || table.type.ends_with("_umask_t")) {
      continue;
    }
    const c::Variable declared = declaration_of(table, reading);
    const Family* family = family_of(declared.type, declared.name);
    if (family == nullptr && table.value.items[0].kind == c::Value::Kind::list) {
      issues.add(*table.value.start, declared.type.empty()
                                         ? "entries are left out, as their array's declaration is missing"
                                         : fmt::format("{} is left out: pmudb does not know the type {}",
                                                       declared.name, declared.type));
    } else if (family != nullptr) {
      const std::string name = renamed(declared.name, kArrayToPmu);
      PmuView view = view_of(name);
      // --pmu chooses among the models that share the table.
      if (std::ranges::find(tokens, intel_id_of(options.pmu), &c::Token::text) != tokens.end()) {
        view.id = intel_id_of(options.pmu);
      }
      add_lone_pmu(table, *family, name, view, options, reading);
    }
  }
  add_spare_umasks(reading);
  if (source.pmus.size() == pmus_before) {
    issues.add(tokens.back(), "the file ends without a table of events");
  }
}

}  // namespace pmudb::importers::libpfm
