#include "engine/core/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <list>
#include <random>
#include <system_error>

#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"

namespace levelsmith {

namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::error_code error) {
  throw StorageError(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

std::list<std::string> staged_paths;
std::atomic_flag staged_paths_busy;

/// Takes `staged_paths`, for good if the caller is a signal handler. Returns the signals that were blocked.
sigset_t lock_staged_paths() {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  while (staged_paths_busy.test_and_set()) continue;
  return before;
}

/// `change` must not allocate, since a handler that waits for the lock may have interrupted the allocator.
void change_staged_paths(const auto& change) {
  const sigset_t before = lock_staged_paths();
  change();
  staged_paths_busy.clear();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

/// As `open`.
int create_staged_file(const std::filesystem::path& path) {
  std::list<std::string> added{path.native()};
  int file = -1;
  change_staged_paths([&] {
    file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    if (file >= 0) staged_paths.splice(staged_paths.end(), added);
  });
  return file;
}

std::error_code write_and_close(int file, std::string_view bytes, bool syncs) {
  int error = 0;
  while (error == 0 && !bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && syncs && ::fsync(file) != 0) error = errno;
  if (::close(file) != 0 && error == 0) error = errno;
  return {error, std::generic_category()};
}

}  // namespace

bool is_writable(const std::filesystem::path& path) {
  using enum std::filesystem::perms;
  std::error_code ignored;
  return ::access(path.c_str(), W_OK) == 0 && (std::filesystem::status(path, ignored).permissions() &
                                               (owner_write | group_write | others_write)) != none;
}

StagedFile::StagedFile(const std::filesystem::path& destination, std::string_view bytes, Writing writing)
    : destination_(destination) {
  namespace fs = std::filesystem;
  if (writing == Writing::output) declare_output(destination);
  std::error_code ignored;
  const fs::file_status old = fs::status(destination, ignored);
  if (fs::is_directory(old)) fail_to_write(destination, std::make_error_code(std::errc::is_a_directory));
  if (fs::is_other(old)) {
    bytes_for_stream_ = bytes;
    return;
  }
  if (fs::exists(old) && fs::is_symlink(destination, ignored)) destination_ = fs::canonical(destination);
  if (fs::exists(old) &&
      !(is_writable(destination_) && is_writable(fs::absolute(destination_).parent_path())))
    throw StorageError(fmt::format("cannot write {}: it, or its folder, is read-only", destination.string()));

  staged_ = destination_.parent_path() / fmt::format(".levelsmith-{:08x}.tmp", std::random_device{}());
  const int file = create_staged_file(staged_);
  if (file < 0) fail_to_write(destination, {errno, std::generic_category()});
  if (const std::error_code error = write_and_close(file, bytes, true)) {
    discard();
    fail_to_write(destination, error);
  }
  if (fs::exists(old)) fs::permissions(staged_, old.permissions(), ignored);
}

StagedFile::~StagedFile() {
  discard();
}

void StagedFile::discard() {
  if (staged_.empty()) return;
  ::unlink(staged_.c_str());
  std::list<std::string> removed;
  change_staged_paths([&] {
    removed.splice(removed.end(), staged_paths, std::ranges::find(staged_paths, staged_.native()));
  });
  staged_.clear();
}

void StagedFile::commit() {
  std::error_code error;
  if (staged_.empty()) {
    const int file = ::open(destination_.c_str(), O_WRONLY | O_CLOEXEC);
    error = file < 0 ? std::error_code(errno, std::generic_category())
                     : write_and_close(file, bytes_for_stream_, false);
  } else {
    std::filesystem::rename(staged_, destination_, error);
  }
  if (error) fail_to_write(destination_, error);
  discard();
}

void remove_staged_files_for_exit() {
  lock_staged_paths();
  for (const std::string& path : staged_paths) ::unlink(path.c_str());
}

}  // namespace levelsmith
