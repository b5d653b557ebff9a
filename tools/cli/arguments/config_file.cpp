#include "cli/arguments/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"

namespace levelsmith::cli {
namespace {

std::string value_text(const toml::node& value) {
  if (const auto* text = value.as_string()) return **text;
  if (const auto* whole = value.as_integer()) return std::to_string(**whole);
  if (const auto* fraction = value.as_floating_point()) return fmt::format("{}", **fraction);
  std::ostringstream text;
  text << toml::toml_formatter(value);
  return text.str();
}

void add_sections(const toml::table& table, std::string_view name, std::vector<Section>& sections) {
  Section section{lower_case(name), name.empty() ? 0 : table.source().begin.line};
  for (const auto& [key, node] : table) {
    Setting setting{.key = lower_case(key.str()), .line = key.source().begin.line};
    setting.key.erase(0, setting.key.find_first_not_of('-'));
    std::ranges::replace(setting.key, '_', '-');
    const auto add = [&](const toml::node& value) {
      if (value.is_table()) return add_sections(*value.as_table(), key.str(), sections);
      setting.values.push_back(value_text(value));
      setting.has_fraction |= value.is_floating_point();
    };
    if (node.is_array()) {
      for (const toml::node& value : *node.as_array()) add(value);
    } else {
      add(node);
    }
    if (!node.is_table() && !node.is_array_of_tables()) section.settings.push_back(std::move(setting));
  }
  std::ranges::sort(section.settings, {}, &Setting::line);
  sections.push_back(std::move(section));
}

/// A word, a range or a size without quotes fails as whichever value it begins like.
bool may_lack_quotes(std::string_view description) {
  return std::ranges::none_of(
      std::array{"string", "redefine", "space or tab", "root table", "after '\\r'", "table header",
                 "expected '='", "end-of-file"},
      [&](const char* words) { return description.find(words) != std::string_view::npos; });
}

}  // namespace

std::vector<Section> read_config_file(const std::string& file) {
  const std::string text = read_whole_file(file, 1);
  if (text.find('\0') != std::string::npos) throw InputError(fmt::format("{}: this is not UTF-8 text", file));
  std::vector<Section> sections;
  try {
    add_sections(toml::parse(text), {}, sections);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format(
        "{}:{}: {}{}", file, error.source().begin.line, error.description(),
        may_lack_quotes(error.description()) ? R"(; put the value in quotes, as in size = "8x8")" : ""));
  }
  std::ranges::sort(sections, {}, &Section::line);
  return sections;
}

}  // namespace levelsmith::cli
