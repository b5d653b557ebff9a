#include "engine/core/input_guard.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "engine/core/error.hpp"

namespace levelsmith {
namespace {

struct FileUse {
  /// What the file is to the command, if it is read.
  std::string_view as_input;
  std::string output_name;
};

std::mutex file_uses_mutex;
/// By `file_identity`. Empty without an `InputGuard`.
std::optional<std::map<std::string, FileUse>> file_uses;

std::string real_path(const std::filesystem::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored), ignored);
}

/// The same for every name of a file. Empty for a folder, a pipe or a device, which is never replaced.
std::string file_identity(const std::filesystem::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return real_path(file);
  return S_ISREG(status.st_mode) ? fmt::format("{:x}:{:x}", status.st_dev, status.st_ino) : "";
}

/// The one place that decides whether an output would replace an input.
void record_file_use(const std::string& identity, const FileUse& added) {
  const std::scoped_lock lock(file_uses_mutex);
  if (!file_uses || identity.empty()) return;
  FileUse& use = (*file_uses)[identity];
  if (use.as_input.empty()) use.as_input = added.as_input;
  if (use.output_name.empty()) use.output_name = added.output_name;
  if (!use.as_input.empty() && !use.output_name.empty())
    throw InputError(fmt::format("writing {} would overwrite {}", use.output_name, use.as_input));
}

}  // namespace

InputGuard::InputGuard() {
  const std::scoped_lock lock(file_uses_mutex);
  file_uses.emplace();
}

InputGuard::~InputGuard() {
  const std::scoped_lock lock(file_uses_mutex);
  file_uses.reset();
}

void declare_input(const std::filesystem::path& file) {
  record_file_use(file_identity(file), {"an input", ""});
}

void declare_database(const std::filesystem::path& file) {
  for (const char* suffix : {"", "-wal", "-shm", "-journal"})
    record_file_use(file_identity(real_path(file) + suffix), {"the database", ""});
}

void declare_output(const std::filesystem::path& file) {
  // An input may have been declared before it was made, as a new database is.
  for (const std::string& identity : {file_identity(file), real_path(file)})
    record_file_use(identity, {"", file.string()});
}

}  // namespace levelsmith
