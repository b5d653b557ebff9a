#include "cli/arguments/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"

namespace levelsmith::cli {
namespace {

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(valid_utf8(text)), toml::format_flags::allow_unicode_strings);
  return out.str();
}

/// A comment starts at a `#` that is not inside a word.
std::size_t comment_start(std::string_view text) {
  return text.starts_with('#') ? 0 : std::min({text.find(" #"), text.find("\t#"), text.size()});
}

/// The values on the rest of a line, each in quotes. `in_list` carries over from line to line.
std::string quote_values(std::string_view rest, bool& in_list) {
  std::string quoted;
  while (comment_start(rest = trimmed(rest)) > 0) {
    std::size_t end = std::min(comment_start(rest), in_list ? rest.find_first_of(",]") : rest.size());
    if (end == 0 || (!in_list && rest[0] == '[')) {
      in_list = rest[0] != ']';
      if (rest[0] != ',') quoted += rest[0];
      end = 1;
    } else if (rest[0] == '"' || rest[0] == '\'') {
      end = rest.find(rest[0], 1) + 1;
      if (end == 0) return quoted + "'";
      quoted += toml_string(rest.substr(1, end - 2)) + (in_list ? "," : " ");
    } else {
      quoted += toml_string(trimmed(rest.substr(0, end))) + (in_list ? "," : " ");
    }
    rest.remove_prefix(end);
  }
  return quoted;
}

/// Makes TOML of bare values, line for line. Each key gets "=" and a number after it, so that it can repeat.
std::string with_quotes(std::string_view text) {
  std::string quoted;
  for (bool in_list = false; !text.empty(); quoted += '\n') {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    const std::string_view content = trimmed(line).substr(0, comment_start(trimmed(line)));
    if (in_list) {
      quoted += quote_values(line, in_list);
    } else if (content.starts_with('[')) {
      const std::string_view name = content.substr(content.starts_with("[[") ? 2 : 1);
      quoted += fmt::format("[[{}]]", toml_string(trimmed(name.substr(0, name.find(']')))));
    } else if (content.find('=') == std::string_view::npos) {
      quoted += content;
    } else {
      quoted += toml_string(fmt::format("{}={}", trimmed(line.substr(0, line.find('='))), text.size())) + '=';
      quoted += quote_values(line.substr(line.find('=') + 1), in_list);
    }
  }
  return quoted;
}

/// A number or a date is given as it was typed, since the option decides what it means.
std::string value_text(const toml::node& value, std::string_view text) {
  if (value.is_string()) return **value.as_string();
  const auto [begin, end] = std::pair(value.source().begin, value.source().end);
  if (text.starts_with("\xEF\xBB\xBF")) take_character(text);
  for (auto line = begin.line; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  for (auto column = begin.column; column > 1; --column) take_character(text);
  return std::string(text.substr(0, end.column - begin.column));
}

void add_sections(const toml::table& table, std::string_view name, std::string_view text,
                  std::vector<Section>& sections) {
  Section section{lower_case(name), name.empty() ? 0 : table.source().begin.line};
  for (const auto& [key, node] : table) {
    Setting setting{.key = lower_case(key.str().substr(0, key.str().find('='))),
                    .line = key.source().begin.line};
    setting.key.erase(0, setting.key.find_first_not_of('-'));
    std::ranges::replace(setting.key, '_', '-');
    const auto add = [&](const toml::node& value) {
      if (value.is_table()) return add_sections(*value.as_table(), key.str(), text, sections);
      setting.values.push_back(value_text(value, text));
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

std::vector<Section> parse_sections(std::string_view text) {
  std::vector<Section> sections;
  add_sections(toml::parse(text), {}, text, sections);
  std::ranges::sort(sections, {}, &Section::line);
  return sections;
}

}  // namespace

std::vector<Section> read_config_file(const std::string& file) {
  const std::string text = read_whole_file(file, 1);
  if (text.find('\0') != std::string::npos) throw InputError(fmt::format("{}: this is not UTF-8 text", file));
  try {
    try {
      return parse_sections(text);
    } catch (const toml::parse_error&) {
      return parse_sections(with_quotes(text));
    }
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

}  // namespace levelsmith::cli
