#include "cli/options/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "cli/options/level_input.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& output, const fs::path& input) {
  std::error_code ignored;
  return fs::is_regular_file(output, ignored) && fs::equivalent(output, input, ignored);
}

/// The log's files count before they exist, since SQLite would take them for its own.
bool is_part_of_database(const fs::path& output, const fs::path& database) {
  std::error_code ignored;
  const auto real = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path), ignored).string();
  };
  return is_same_file(output, database) || real(output) == real(database) + "-wal" ||
         real(output) == real(database) + "-shm";
}

bool holds_levels(const fs::path& file) {
  if (lower_case(file.extension().string()) == ".level") return true;
  LevelInput input({file.string()});
  while (const std::optional<Entry> entry = input.next()) {
    if (entry->playable) return true;
  }
  return false;
}

/// The picture that an earlier run left in the folder is no input.
bool is_level_file_in(const fs::path& output, const fs::path& folder) {
  std::error_code ignored;
  const fs::recursive_directory_iterator files(folder, fs::directory_options::skip_permission_denied,
                                               ignored);
  return std::any_of(begin(files), end(files),
                     [&](const fs::path& file) { return is_same_file(output, file); }) &&
         holds_levels(output);
}

}  // namespace

void declare_files(const Usage& usage) {
  declare_input("/dev/stdin");
  for (const Option& option : usage.options()) {
    if (option.name == "--db") {
      declare_database(option.given.empty() ? option.default_text : option.given.front());
    } else if (option.hint.is_path) {
      for (const std::string& file : option.given) {
        if (file != "-") (option.name == "--out" ? declare_output : declare_input)(file);
      }
    }
  }
}

void refuse_to_overwrite_input(const Usage& usage, const std::string& output) {
  bool is_input = is_same_file(output, "/dev/stdin");
  for (const Option& option : usage.options()) {
    if (option.name == "--db" &&
        is_part_of_database(output, option.given.empty() ? option.default_text : option.given.front()))
      throw InputError("--out would overwrite the database");
    if (!option.hint.is_path || option.name == "--out") continue;
    for (const std::string& input : option.given)
      is_input |= is_same_file(output, input) || is_level_file_in(output, input);
  }
  if (is_input) throw InputError("--out would overwrite " + output + ", which is an input");
}

std::string format_by_extension(const std::string& file, const std::vector<std::string>& formats) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (!extension.empty() && std::ranges::count(formats, extension.substr(1)) > 0) return extension.substr(1);
  throw InputError(
      fmt::format("cannot tell a format from the name {}; end it in .{} or .{}, or give --format",
                  terminal_safe(file), fmt::join(formats.begin(), formats.end() - 1, ", ."), formats.back()));
}

}  // namespace levelsmith::cli
