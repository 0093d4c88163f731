#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pmudb::bench {

using Words = std::vector<std::string>;

struct Cost {
  double seconds = 0;
  double peak_megabytes = 0;
};

/// A program's command line, after any words such as "NAME=value" for its environment.
/// Runs it with its output thrown away. Throws if it fails, so that a refusal is never timed as an answer.
Cost run_timed(const Words& words);

/// What it prints. Throws if it fails.
[[nodiscard]] std::string output_of(const Words& words);

/// The command line of the pmudb that was built with the benchmark.
[[nodiscard]] Words pmudb_with(const Words& arguments);

[[nodiscard]] double seconds_of(const std::function<void()>& work);

/// The median of what each of `contenders` returns. They take turns, and who starts a round changes too.
[[nodiscard]] std::vector<double> medians_of(int rounds,
                                             const std::vector<std::function<double()>>& contenders);

/// The median seconds of each command, after one run of each that is not counted.
[[nodiscard]] std::vector<double> race(int rounds, const std::vector<Words>& commands);

}  // namespace pmudb::bench
