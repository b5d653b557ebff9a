#pragma once

#include <filesystem>

namespace levelsmith {

/// While one exists, no file may be both an input and an output, under any name, and whichever is declared
/// second throws `InputError`. The program holds one for the length of a command. `StagedFile` declares what
/// it writes, so a command has only to read through functions that call `declare_input`.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();
};

/// The file need not exist. It stays declared even if this throws.
void declare_input(const std::filesystem::path& file);
/// Declares its logs too, which SQLite would take for its own.
void declare_database(const std::filesystem::path& file);
/// Call this before long work, so that a refusal comes early.
void declare_output(const std::filesystem::path& file);

}  // namespace levelsmith
