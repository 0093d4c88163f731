// The least that a program does to encode one event with libpfm: the peer of `pmudb encode`.

#include <perfmon/pfmlib_perf_event.h>

#include <cstdio>

int main(int argc, char** argv) {
  perf_event_attr attr{};
  pfm_perf_encode_arg_t request{.attr = &attr, .size = sizeof(pfm_perf_encode_arg_t)};
  if (argc != 2 || pfm_initialize() != PFM_SUCCESS ||
      pfm_get_os_event_encoding(argv[1], PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &request) != PFM_SUCCESS) {
    return 1;
  }
  std::printf("%#llx\n", static_cast<unsigned long long>(attr.config));
  return 0;
}
