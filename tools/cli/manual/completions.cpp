#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/manual/manual.hpp"

namespace levelsmith::cli {
namespace {

/// For the inside of single quotes, with a backslash before each of `special`.
std::string in_single_quotes(std::string_view text, std::string_view special = {}) {
  std::string quoted;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) quoted += '\\';
    quoted += c == '\'' ? R"('\'')" : std::string(1, c == '\n' ? ' ' : c);
  }
  return quoted;
}

std::string choice_words(const Option& option) {
  return fmt::to_string(fmt::join(option.hint.choices, " "));
}

bool takes_operands(const Usage& usage) {
  return std::ranges::any_of(usage.options(), &Option::is_positional);
}

std::string bash_case(const CommandEntry& entry) {
  Catalog catalog = starting_catalog();
  const DescribedCommand described(entry, catalog);
  std::string names = "--help";
  std::string text = fmt::format("    {})\n      case $previous in\n", entry.name);
  for (const Option& option : described.usage.options()) {
    if (option.is_positional()) continue;
    names += ' ' + option.name;
    if (option.kind == Option::Kind::flag) continue;
    text += fmt::format("        {}) {} ;;\n", option.name,
                        option.hint.is_path ? "files=1" : fmt::format("words='{}'", choice_words(option)));
  }
  const std::string_view operands =
      takes_operands(described.usage) ? "[[ $current == -* ]] || files=1; " : "";
  return text + fmt::format("        *) {}words='{}' ;;\n      esac ;;\n", operands, names);
}

std::string zsh_specification(const Option& option) {
  const std::string_view repeats = option.kind == Option::Kind::list ? "*" : "";
  if (option.is_positional()) return fmt::format("{}:{}:_files", repeats, in_single_quotes(option.name, ":"));
  const std::string help = in_single_quotes(option.help, "[]:\\");
  if (option.kind == Option::Kind::flag) return fmt::format("{}[{}]", option.name, help);
  std::string action = option.hint.is_path ? "_files" : " ";
  if (!option.hint.choices.empty()) action = fmt::format("({})", choice_words(option));
  return fmt::format("{}{}=[{}]:{}:{}", repeats, option.name, help,
                     in_single_quotes(option.hint.placeholder, ":"), action);
}

std::string fish_arguments(const Option& option) {
  if (option.is_positional()) return "-F";
  std::string text = fmt::format("-l {} -d '{}'", option.name.substr(2), in_single_quotes(option.help, "\\"));
  if (option.kind != Option::Kind::flag) text += option.hint.is_path ? " -r -F" : " -x";
  if (!option.hint.choices.empty()) text += fmt::format(" -a '{}'", choice_words(option));
  return text;
}

}  // namespace

std::string bash_completion(std::span<const CommandEntry> commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const CommandEntry& entry : commands) {
    names += fmt::format(" {}", entry.name);
    cases += bash_case(entry);
  }
  return fmt::format(R"(# shellcheck shell=bash
_levelsmith() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words='' files=''
  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $current == = ]] && current=''
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then words='{}' files=''; fi
  if [[ $files ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$current")
  else
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  fi
}}
complete -F _levelsmith levelsmith
)",
                     cases, names);
}

std::string zsh_completion(std::span<const CommandEntry> commands) {
  std::string names;
  std::string cases;
  for (const CommandEntry& entry : commands) {
    names += fmt::format("    '{}:{}'\n", entry.name, in_single_quotes(entry.summary));
    cases += fmt::format("  {}) _arguments '--help[Show the help]'", entry.name);
    Catalog catalog = starting_catalog();
    const DescribedCommand described(entry, catalog);
    for (const Option& option : described.usage.options()) {
      cases += fmt::format(" \\\n    '{}'", zsh_specification(option));
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef levelsmith
if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fish_completion(std::span<const CommandEntry> commands) {
  std::string text = "complete -c levelsmith -f\ncomplete -c levelsmith -l help -d 'Show the help'\n";
  for (const CommandEntry& entry : commands) {
    text += fmt::format("complete -c levelsmith -n __fish_use_subcommand -a {} -d '{}'\n", entry.name,
                        in_single_quotes(entry.summary));
    Catalog catalog = starting_catalog();
    const DescribedCommand described(entry, catalog);
    for (const Option& option : described.usage.options()) {
      text += fmt::format("complete -c levelsmith -n '__fish_seen_subcommand_from {}' {}\n", entry.name,
                          fish_arguments(option));
    }
  }
  return text;
}

}  // namespace levelsmith::cli
