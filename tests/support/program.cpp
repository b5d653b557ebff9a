#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <system_error>
#include <utility>

namespace levelsmith::test {

Process::Process(std::vector<std::string> words, const ProgramSetting& setting) {
  const std::string folder = setting.folder.empty() ? streams_.file("work") : setting.folder.string();
  std::filesystem::create_directories(folder);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, streams_.write("in", setting.input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, streams_.write("err", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

ProgramResult Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = read_file(streams_.file("out")),
          .err = read_file(streams_.file("err")),
          // NOLINTNEXTLINE(cppcoreguidelines-pro-type-union-access): the C library's own field
          .peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10};
}

std::string program_path() {
  return LEVELSMITH_PROGRAM;
}

Process start_levelsmith(std::vector<std::string> arguments, const ProgramSetting& setting) {
  arguments.insert(arguments.begin(), program_path());
  return Process(std::move(arguments), setting);
}

ProgramResult run_levelsmith(std::vector<std::string> arguments, const ProgramSetting& setting) {
  return start_levelsmith(std::move(arguments), setting).wait();
}

ProgramResult run_shell(const std::string& script, const ProgramSetting& setting) {
  const std::string folder = std::filesystem::path(program_path()).parent_path();
  return Process({"bash", "-o", "pipefail", "-c", "PATH=$0:$PATH\n" + script, folder}, setting).wait();
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace levelsmith::test
