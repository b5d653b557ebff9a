#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace levelsmith::test {

TempFolder::TempFolder() {
  std::string name = std::filesystem::temp_directory_path() / "levelsmith-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all, ignored);
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view content) const {
  const std::filesystem::path target = path_ / name;
  std::filesystem::create_directories(target.parent_path());
  if (!(std::ofstream(target, std::ios::binary) << content << std::flush)) {
    throw std::runtime_error("cannot write " + target.string());
  }
  return target;
}

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(LEVELSMITH_SOURCE_DIR) / relative;
}

std::filesystem::path corpus_path(std::string_view relative) {
  const char* chosen = std::getenv("LEVELSMITH_CORPUS");
  return (chosen != nullptr ? chosen : source_path("../shared/corpus")) / relative;
}

}  // namespace levelsmith::test
