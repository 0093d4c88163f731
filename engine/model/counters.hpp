#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pmudb/encoding.hpp"

namespace pmudb {

/// In a CounterMask, top-down's metrics have places of their own from this bit on.
inline constexpr unsigned kFirstMetricCounter = 48;
inline constexpr CounterMask kGeneralCounters = (CounterMask{1} << kFirstFixedCounter) - 1;

/// What the events that match it need of their PMU.
struct CounterRule {
  enum class Kind {
    counters,     ///< It can use `counters`. The first match decides; with none, it can use any general one.
    narrows,      ///< Of those, only `counters`. The first match decides.
    pairs,        ///< On a general counter, it takes the next one too.
    overlaps,     ///< The kernel tries its other counters before it gives up on a later event.
    halves,       ///< With SMT, only half of the general counters may be in use beside it.
    shares,       ///< The register `text` must hold the value. Several such rules OR their values.
    programs,     ///< The same, and the register is among those that a group reports.
    follows,      ///< The same, but a value of 0 goes with any other.
    owns,         ///< No other event may use the register `text`.
    leads,        ///< It can lead the events that are led.
    is_led,       ///< Its group needs a leader: the event `text`, whose config is the value.
    generic,      ///< perf's generic event, matched as type << 32 | config, has the value as its config.
    watchdog,     ///< The NMI watchdog, where it is on, counts generic cycles on this PMU.
    taken_alone,  ///< The vendor wants no other general counter in use beside it; the kernel does not mind.
    caution,      ///< `text` says what else may keep it from running.
    smt_caution,  ///< The same, with SMT only.
  };

  Kind kind = Kind::counters;

  std::string word;  ///< "config" to "config3", or "code0" to "code2" for an encoding's codes.
  std::uint64_t mask = 0;
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  unsigned precise = 0;  ///< Bit n: it applies with precise_ip n.
  std::string property;  ///< "name=value", "name", or empty.

  /// For a register: the counter that steers it, which one of the events that set it must be on.
  CounterMask counters = 0;
  std::string text;

  /// The value is constant | (source & source_mask) << shift.
  std::uint64_t constant = 0;
  std::string source;  ///< A word, "levels" for those of privilege, the name of a property, or empty.
  std::uint64_t source_mask = 0;
  int shift = 0;

  std::string spare;  ///< A register that will do instead, for a value within `spare_mask`.
  std::uint64_t spare_mask = 0;
};

/// The counters of one PMU.
struct CounterBank {
  enum class Method {
    fewest_first,  ///< Events with the fewest counters first, each on the first free one: Linux on x86.
    in_order,      ///< Each on the first free one: Linux on Arm.
    first_legal,   ///< All placements are tried. There is no driver, so the events' own masks decide.
  };

  CounterMask general = 0;
  CounterMask general_without_smt = 0;
  CounterMask fixed = 0;
  std::string prefix = "pmc";
  Method method = Method::fewest_first;
  std::vector<CounterRule> rules;
  bool is_partial = false;      ///< There are further rules, so these can only show that events do not fit.
  bool is_from_source = false;  ///< The counts are a source's, and the events' own masks decide.
};

}  // namespace pmudb
