#include "engine/perf/event_kinds.hpp"

#include <linux/perf_event.h>

namespace pmudb::perf {
namespace {

bool has_type(const Encoding& event, std::uint32_t type) { return event.attr && event.attr->type == type; }

bool is_software_event(const Encoding& event, std::uint64_t config) {
  return has_type(event, PERF_TYPE_SOFTWARE) && event.attr->config == config;
}

}  // namespace

bool is_software(const Encoding& event) {
  return has_type(event, PERF_TYPE_SOFTWARE) || has_type(event, PERF_TYPE_TRACEPOINT) || is_breakpoint(event);
}

bool is_breakpoint(const Encoding& event) { return has_type(event, PERF_TYPE_BREAKPOINT); }

bool is_clock(const Encoding& event) {
  return is_software_event(event, PERF_COUNT_SW_CPU_CLOCK) ||
         is_software_event(event, PERF_COUNT_SW_TASK_CLOCK);
}

bool is_kernel_only(const Encoding& event) {
  // The tracepoints of system calls fire with the caller's registers, and so count as user mode.
  return is_software_event(event, PERF_COUNT_SW_CONTEXT_SWITCHES) ||
         is_software_event(event, PERF_COUNT_SW_CPU_MIGRATIONS) ||
         is_software_event(event, PERF_COUNT_SW_CGROUP_SWITCHES) ||
         (has_type(event, PERF_TYPE_TRACEPOINT) && !event.name.starts_with("syscalls:"));
}

std::string user_mode_name(const std::string& name) {
  const bool has_terms = name.find('/') != name.rfind('/');
  return name + (has_terms ? "u" : ":u");
}

}  // namespace pmudb::perf
