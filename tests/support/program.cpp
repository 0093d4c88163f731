#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "tests/support/scratch.hpp"

namespace pmudb::test {

Outcome run_program(const std::vector<std::string>& words, const std::string& input) {
  const Scratch scratch;
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, scratch.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, scratch.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 2, scratch.write("err", "").c_str(), O_WRONLY, 0);
  std::string env = "env";
  std::vector<std::string> copies = words;
  std::vector<char*> argv{env.data()};
  for (std::string& word : copies) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  const int failure = posix_spawnp(&child, argv[0], &streams, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " + words.front());
  }
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read_file(scratch.path("out")),
          read_file(scratch.path("err"))};
}

std::string pmudb_program() { return PMUDB_PROGRAM; }

Outcome run_pmudb(const std::vector<std::string>& words, const std::string& input) {
  const Scratch home;
  std::vector<std::string> all{"--unset=PMUDB_DB", "XDG_DATA_HOME=" + home.path(), pmudb_program()};
  all.insert(all.end(), words.begin(), words.end());
  return run_program(all, input);
}

}  // namespace pmudb::test
