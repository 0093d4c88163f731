#include "timing.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "engine/model/text.hpp"
#include "tests/support/program.hpp"

namespace pmudb::bench {

Cost run_timed(const Words& words) {
  Words copies = words;
  std::vector<char*> environment;
  std::vector<char*> arguments;
  for (std::string& word : copies) {
    (arguments.empty() && word.find('=') != std::string::npos ? environment : arguments)
        .push_back(word.data());
  }
  for (char** variable = environ; *variable != nullptr; ++variable) {
    environment.push_back(*variable);
  }
  environment.push_back(nullptr);
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  int status = -1;
  rusage usage{};
  const double seconds = seconds_of([&] {
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environment.data()) == 0) {
      wait4(child, &status, 0, &usage);
    }
  });
  posix_spawn_file_actions_destroy(&streams);
  if (status != 0) {
    throw std::runtime_error("this failed: " + join(words, " "));
  }
  return {seconds, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

std::string output_of(const Words& words) {
  test::Outcome outcome = test::run_program(words);
  if (outcome.status != 0) {
    throw std::runtime_error("this failed: " + join(words, " ") + "\n" + outcome.err);
  }
  return std::move(outcome.out);
}

Words pmudb_with(const Words& arguments) {
  Words words{test::pmudb_program()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> medians_of(int rounds, const std::vector<std::function<double()>>& contenders) {
  std::vector<std::vector<double>> results(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      const std::size_t who = (turn + round) % contenders.size();
      results[who].push_back(contenders[who]());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : results) {
    std::ranges::sort(own);
    medians.push_back(own.at(own.size() / 2));
  }
  return medians;
}

std::vector<double> race(int rounds, const std::vector<Words>& commands) {
  std::vector<std::function<double()>> contenders;
  for (const Words& words : commands) {
    run_timed(words);
    contenders.emplace_back([&words] { return run_timed(words).seconds; });
  }
  return medians_of(rounds, contenders);
}

}  // namespace pmudb::bench
