#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace levelsmith {

/// Root could write regardless, but a file or folder that nobody may write is meant to stay as it is.
bool is_writable(const std::filesystem::path& path);

enum class Writing : std::uint8_t {
  /// Refused with `InputError` if the file is also an input; see `InputGuard`.
  output,
  /// The new text of a file that was read in order to be changed, as a saved level's or a lock is.
  update,
};

/// A file that is written beside its destination and renamed over it, so that a reader, a crash or a full
/// disk never meets half of it. Failures throw `StorageError`, and leave the old file as it was.
///
/// A read-only file, or one in a read-only folder, is never replaced.
/// A symbolic link is followed. A pipe or a device cannot be replaced, and is written to by `commit`.
class StagedFile {
 public:
  StagedFile(const std::filesystem::path& destination, std::string_view bytes,
             Writing writing = Writing::output);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  /// Without `commit`, removes what was staged.
  ~StagedFile();

  void commit();

 private:
  void discard();

  std::filesystem::path destination_;
  std::filesystem::path staged_;
  std::string bytes_for_stream_;
};

inline void write_file_atomically(const std::filesystem::path& destination, std::string_view bytes) {
  StagedFile(destination, bytes).commit();
}

inline void update_file_atomically(const std::filesystem::path& file, std::string_view bytes) {
  StagedFile(file, bytes, Writing::update).commit();
}

/// For a signal handler that is about to end the program. No file can be staged afterwards.
void remove_staged_files_for_exit();

}  // namespace levelsmith
