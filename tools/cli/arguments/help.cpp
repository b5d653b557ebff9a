#include "cli/arguments/help.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal/terminal.hpp"

namespace levelsmith::cli {
namespace {

/// The text after `label`, folded so that each of its lines starts at `indent`.
std::string help_paragraph(std::string_view text, std::string label = {}, std::size_t indent = 0) {
  const auto width = static_cast<std::size_t>(std::clamp(terminal_columns(Stream::out), 60, 110));
  std::string folded;
  std::string line = std::move(label);
  const auto end_line = [&] { folded += std::exchange(line, {}) + '\n'; };
  if (!line.empty() && line.size() + 2 > indent) end_line();
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" \n"));
    if (line.size() > indent && line.size() + 1 + word.size() > width) end_line();
    line.resize(line.size() > indent ? line.size() + 1 : indent, ' ');
    line += word;
    if (text.substr(word.size()).starts_with('\n')) end_line();
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return folded + line + '\n';
}

std::string options_help(const Usage& usage, bool positional) {
  constexpr std::size_t help_column = 24;
  std::string text;
  for (const Option& option : usage.options()) {
    if (option.is_positional() != positional) continue;
    text += help_paragraph(option.full_help(), "  " + option_label(option), help_column);
  }
  if (!positional) text += help_paragraph("Show this help", "  -h, --help", help_column);
  return text.empty() ? text : fmt::format("\n{}:\n{}", positional ? "Arguments" : "Options", text);
}

}  // namespace

std::string option_label(const Option& option) {
  if (option.is_positional()) return option.name + (option.kind == Option::Kind::list ? "..." : "");
  return option.kind == Option::Kind::flag ? option.name : option.name + ' ' + option.hint.placeholder;
}

std::string synopsis(const Usage& usage) {
  std::string text = "[OPTIONS]";
  for (const Option& option : usage.options()) {
    if (option.is_required) {
      text += ' ' + option_label(option);
    } else if (option.is_positional()) {
      text += fmt::format(" [{}]", option_label(option));
    }
  }
  return text;
}

std::string program_help(std::span<const CommandEntry> commands) {
  std::string text = fmt::format("{}\n\nUsage: levelsmith COMMAND [OPTIONS]\n\nCommands:\n", program_summary);
  for (const CommandEntry& entry : commands) {
    text += help_paragraph(entry.summary, fmt::format("  {}", entry.name), 13);
  }
  text += "\nExamples:\n  levelsmith generate --game snakebird --size 8x8 --count 100 --length 15..\n";
  text += "  levelsmith query --difficulty 40..60\n  levelsmith validate levels/\n\n";
  text += help_paragraph(conventions_text) + '\n';
  text += help_paragraph(fmt::format("Exit status: {}", exit_status_text)) + '\n';
  return text + help_paragraph(
                    "`levelsmith COMMAND --help` lists a command's options; --version prints the version.");
}

std::string command_help(const CommandEntry& entry, const Usage& usage) {
  std::string text = help_paragraph(entry.summary);
  text += fmt::format("\nUsage: levelsmith {} {}\n", entry.name, synopsis(usage));
  if (!usage.details().empty()) text += '\n' + help_paragraph(usage.details());
  text += options_help(usage, true) + options_help(usage, false);
  text += usage.examples().size() == 1 ? "\nExample:\n" : "\nExamples:\n";
  for (const Example& example : usage.examples()) {
    text += fmt::format("  levelsmith {}\n{}", example.arguments, help_paragraph(example.purpose, {}, 6));
  }
  return text;
}

}  // namespace levelsmith::cli
