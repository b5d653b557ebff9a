#include "cli/options/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {

void declare_files(const Usage& usage) {
  declare_input("/dev/stdin");
  for (const Option& option : usage.options()) {
    if (option.name == "--db") {
      declare_database(option.given.empty() ? option.default_text : option.given.front());
    } else if (option.name == "--game" && !option.given.empty()) {
      if (std::error_code ignored; std::filesystem::exists(option.given.back(), ignored))
        declare_input(option.given.back());
    } else if (option.hint.is_path) {
      for (const std::string& file : option.given) {
        if (file != "-") (option.name == "--out" ? declare_output : declare_input)(file);
      }
    }
  }
}

std::string format_by_extension(const std::string& file, const std::vector<std::string>& formats) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (!extension.empty() && std::ranges::count(formats, extension.substr(1)) > 0) return extension.substr(1);
  throw InputError(
      fmt::format("cannot tell a format from the name {}; end it in .{} or .{}, or give --format",
                  terminal_safe(file), fmt::join(formats.begin(), formats.end() - 1, ", ."), formats.back()));
}

}  // namespace levelsmith::cli
