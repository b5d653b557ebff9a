#pragma once

#include <filesystem>
#include <string_view>

namespace levelsmith {

/// Root could write regardless, but a file or folder that nobody may write is meant to stay as it is.
bool is_writable(const std::filesystem::path& path);

/// A file that is written beside its destination and renamed over it, so that a reader, a crash or a full
/// disk never meets half of it. Failures throw `StorageError`, and leave the old file as it was.
///
/// A read-only file, or one in a read-only folder, is never replaced.
/// A symbolic link is followed. A pipe or a device cannot be replaced, and is written to by `commit`.
class StagedFile {
 public:
  StagedFile(const std::filesystem::path& destination, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  /// Without `commit`, removes what was staged.
  ~StagedFile();

  void commit();

 private:
  std::filesystem::path destination_;
  std::filesystem::path staged_;
  std::string bytes_for_stream_;
};

inline void write_file_atomically(const std::filesystem::path& destination, std::string_view bytes) {
  StagedFile(destination, bytes).commit();
}

}  // namespace levelsmith
