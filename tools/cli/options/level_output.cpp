#include "cli/options/level_output.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "formats/file_format.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith::cli {

std::vector<std::string> LevelOutput::after(std::vector<std::string> formats) const {
  for (const FileFormat* format : catalog_.source_formats()) formats.emplace_back(format->about.name);
  return formats;
}

const FileFormat* LevelOutput::holding_rules(const std::string& name) const {
  for (const FileFormat* format : catalog_.source_formats()) {
    if (format->about.name == name) return format;
  }
  return nullptr;
}

bool LevelOutput::prints(const std::string& format) const {
  return format == "level" || holding_rules(format) != nullptr;
}

void LevelOutput::add(const Level& level, const std::string& format) {
  format_ = holding_rules(format);
  if (format_ == nullptr) return print((std::exchange(has_printed_, true) ? "\n" : "") + level_text(level));
  if (const auto reason = format_->obstacle(level))
    throw InputError(fmt::format("{} cannot hold this level: {}", format_->about.noun, *reason));
  waiting_.push_back(level);
}

void LevelOutput::finish() {
  if (!waiting_.empty()) print(format_->write_all(std::exchange(waiting_, {}), {}));
}

}  // namespace levelsmith::cli
