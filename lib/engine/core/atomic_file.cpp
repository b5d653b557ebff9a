#include "engine/core/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "engine/core/error.hpp"

namespace levelsmith {

namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::error_code error) {
  throw StorageError(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

std::error_code write_whole_file(const std::filesystem::path& path, std::string_view bytes, int flags) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (file < 0) return {errno, std::generic_category()};
  int error = 0;
  while (error == 0 && !bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && (flags & O_CREAT) != 0 && ::fsync(file) != 0) error = errno;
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

StagedFile::StagedFile(const std::filesystem::path& destination, std::string_view bytes)
    : destination_(destination) {
  namespace fs = std::filesystem;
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
  if (const std::error_code error = write_whole_file(staged_, bytes, O_CREAT | O_EXCL)) {
    if (error != std::errc::file_exists) fs::remove(staged_, ignored);
    fail_to_write(destination, error);
  }
  if (fs::exists(old)) fs::permissions(staged_, old.permissions(), ignored);
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  if (!staged_.empty()) std::filesystem::remove(staged_, ignored);
}

void StagedFile::commit() {
  std::error_code error;
  if (staged_.empty()) {
    error = write_whole_file(destination_, bytes_for_stream_, 0);
  } else {
    std::filesystem::rename(staged_, destination_, error);
  }
  if (error) fail_to_write(destination_, error);
  staged_.clear();
}

}  // namespace levelsmith
