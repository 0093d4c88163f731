#include "original.hpp"

#include <perfmon/pfmlib_perf_event.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace pmudb::test::original {
namespace {

constexpr int kBothLevels = PFM_PLM0 | PFM_PLM3;

void start() {
  static const int kStatus = setenv("LIBPFM_ENCODE_INACTIVE", "1", 1) == 0 ? pfm_initialize() : PFM_ERR_NOMEM;
  if (kStatus != PFM_SUCCESS) {
    throw std::runtime_error(pfm_strerror(kStatus));
  }
}

bool is_x86(const pfm_pmu_info_t& pmu) {
#if defined(__x86_64__) || defined(__i386__)
  // The table of ix86arch is empty unless the machine is Intel's.
  return pmu.type != PFM_PMU_TYPE_OS_GENERIC && pmu.pmu != PFM_PMU_INTEL_X86_ARCH;
#else
  return pmu.name == nullptr;
#endif
}

Event read_event(const char* pmu, int index) {
  pfm_event_info_t info{.size = sizeof(info)};
  if (const int status = pfm_get_event_info(index, PFM_OS_NONE, &info); status != PFM_SUCCESS) {
    throw std::runtime_error(pfm_strerror(status));
  }
  Event event{.pmu = pmu, .name = info.name};
  for (int i = 0; i < info.nattrs; ++i) {
    pfm_event_attr_info_t attribute{.size = sizeof(attribute)};
    if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attribute) == PFM_SUCCESS &&
        attribute.type == PFM_ATTR_UMASK) {
      event.umasks.emplace_back(attribute.name);
    }
  }
  return event;
}

}  // namespace

std::vector<Event> x86_events() {
  start();
  constexpr int kMostPmus = 1023;  // PFM_PMU_MAX is the header's, and the library may be newer.
  std::vector<Event> events;
  for (int id = 0; id < kMostPmus; ++id) {
    pfm_pmu_info_t pmu{.size = sizeof(pmu)};
    if (pfm_get_pmu_info(static_cast<pfm_pmu_t>(id), &pmu) == PFM_SUCCESS && is_x86(pmu)) {
      for (int index = pmu.first_event; index != -1; index = pfm_get_event_next(index)) {
        events.push_back(read_event(pmu.name, index));
      }
    }
  }
  return events;
}

std::optional<Answer> encode(const std::string& text) {
  start();
  std::array<std::uint64_t, 8> codes{};
  char* name = nullptr;
  pfm_pmu_encode_arg_t request{
      .codes = codes.data(), .fstr = &name, .size = sizeof(request), .count = static_cast<int>(codes.size())};
  if (pfm_get_os_event_encoding(text.c_str(), kBothLevels, PFM_OS_NONE, &request) != PFM_SUCCESS) {
    return std::nullopt;
  }
  Answer answer{{codes.begin(), codes.begin() + request.count}, name};
  std::free(name);
  if (const std::size_t equals = answer.with_defaults.find('='); equals != std::string::npos) {
    answer.with_defaults.erase(answer.with_defaults.rfind(':', equals));
  }
  return answer;
}

std::optional<PerfAttr> encode_attr(const std::string& text) {
  start();
  perf_event_attr attr{.size = sizeof(attr)};
  pfm_perf_encode_arg_t request{.attr = &attr, .size = sizeof(request)};
  if (pfm_get_os_event_encoding(text.c_str(), kBothLevels, PFM_OS_PERF_EVENT, &request) != PFM_SUCCESS) {
    return std::nullopt;
  }
  return PerfAttr{.type = attr.type, .config = attr.config, .config1 = attr.config1, .config2 = attr.config2};
}

}  // namespace pmudb::test::original
