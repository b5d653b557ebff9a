#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace levelsmith::test {

struct ProgramResult {
  /// 128 plus the signal's number when a signal ended it.
  int exit_code = 0;
  std::string out;
  std::string err;
  std::uint64_t peak_bytes = 0;
};

struct ProgramSetting {
  /// What stdin holds.
  std::string input;
  /// The working directory; by default an empty temporary one.
  std::filesystem::path folder;
};

/// A program running in the background. It is killed if nobody waits for it.
class Process {
 public:
  /// The first word is the program, looked up in PATH.
  explicit Process(std::vector<std::string> words, const ProgramSetting& setting = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  ProgramResult wait();

 private:
  TempFolder streams_;
  pid_t pid_ = 0;
};

/// The built levelsmith.
std::string program_path();

Process start_levelsmith(std::vector<std::string> arguments, const ProgramSetting& setting = {});
ProgramResult run_levelsmith(std::vector<std::string> arguments, const ProgramSetting& setting = {});
/// Runs a bash script, with `pipefail`, in which `levelsmith` is the built program.
ProgramResult run_shell(const std::string& script, const ProgramSetting& setting = {});

std::vector<std::string> lines_of(std::string_view text);

}  // namespace levelsmith::test
