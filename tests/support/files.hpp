#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace levelsmith::test {

/// A folder that is removed, with all in it, at the end of its scope.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The path of a file inside, which need not exist.
  [[nodiscard]] std::string file(std::string_view name) const { return path_ / name; }
  /// Makes any folders on the way, and returns the file's path.
  // NOLINTNEXTLINE(modernize-use-nodiscard): callers that know the name have no use for the path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& file);

/// A path in the source tree, such as "tests/fixtures/sample.in".
std::filesystem::path source_path(std::string_view relative);

/// A path in the corpus of other people's levels: $LEVELSMITH_CORPUS, or else ../shared/corpus.
std::filesystem::path corpus_path(std::string_view relative = {});

}  // namespace levelsmith::test

#define SKIP_WITHOUT_CORPUS() \
  if (!std::filesystem::is_directory(::levelsmith::test::corpus_path())) GTEST_SKIP() << "no corpus"
