// The only file that includes CLI11, which is slow to compile. CLI11 splits the arguments into text;
// values.hpp converts it, more strictly than CLI11 would.
#include "cli/arguments/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <numeric>
#include <set>

#include "engine/core/error.hpp"

namespace levelsmith::cli {
namespace {

std::size_t spelling_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::vector<std::string> option_names(const Usage& usage, std::size_t dashes_dropped) {
  std::vector<std::string> names;
  for (const Option& option : usage.options()) {
    if (!option.is_positional()) names.push_back(option.name.substr(dashes_dropped));
  }
  return names;
}

CLI::Option* declare_option(CLI::App& app, const Option& option) {
  if (option.kind == Option::Kind::flag) return app.add_flag(option.name)->description(option.full_help());
  CLI::Option* declared = app.add_option(option.name)->description(option.full_help())->take_all();
  if (!option.is_positional()) return declared->type_name(option.hint.placeholder);
  return declared->expected(1, option.kind == Option::Kind::list ? -1 : 1);
}

void set_positionals(const std::vector<std::string>& words, Usage& usage) {
  const auto has_room = [](const Option& option) {
    return option.is_positional() && (option.kind == Option::Kind::list || option.given.empty());
  };
  bool options_ended = false;
  for (const std::string& word : words) {
    if (!options_ended && word.size() > 1 && word.starts_with('-')) {
      const std::string name = word.substr(0, word.find('='));
      if (name != "--") {
        throw InputError(fmt::format("unknown option {}{}", name, suggestion(name, option_names(usage, 0))));
      }
      options_ended = true;
      continue;
    }
    const auto option = std::ranges::find_if(usage.options(), has_room);
    if (option == usage.options().end()) throw InputError(fmt::format("unexpected argument '{}'", word));
    usage.set(option->name, word);
  }
}

void set_typed_value(const std::string& name, const std::string& text, Usage& usage) {
  if (text.starts_with("--") && usage.find(text) != nullptr) throw InputError(name + " needs a value");
  const Option& option = *usage.find(name);
  if (option.kind != Option::Kind::list && !option.given.empty() && option.given.front() != text) {
    throw InputError(fmt::format("{} is given twice, as '{}' and '{}', but takes one value", name,
                                 option.given.front(), text));
  }
  usage.set(name, text);
}

/// `settled` holds the options that earlier lines gave; those given otherwise were typed, and win.
void apply_setting(const Setting& setting, Usage& usage, std::set<std::string>& settled) {
  const std::string name = "--" + setting.key;
  const Option* option = usage.find(name);
  if (option == nullptr || name == config_option) {
    throw InputError(
        fmt::format("unknown option '{}'{}", setting.key, suggestion(setting.key, option_names(usage, 2))));
  }
  if (setting.has_fraction && option->hint.is_text)
    throw InputError(fmt::format("'{}' takes text, so put the value in quotes", setting.key));
  const bool is_first = !settled.contains(name);
  if (is_first && usage.given(name)) return;
  settled.insert(name);
  if (option->kind == Option::Kind::list) {
    for (const std::string& value : setting.values) usage.set(name, value);
    return;
  }
  if (!is_first) throw InputError(fmt::format("'{}' is given twice", setting.key));
  usage.set(name, fmt::to_string(fmt::join(setting.values, ",")));
}

void apply_config_file(const std::string& file, Usage& usage) {
  bool has_settings = false;
  for (const std::vector<Section> sections = read_config_file(file); const Section& section : sections) {
    if (has_settings) {
      throw InputError(
          fmt::format("{}:{}: a config file holds one set of options, without sections", file, section.line));
    }
    has_settings = !section.settings.empty();
    apply_section(file, section, usage);
  }
}

}  // namespace

void apply_section(const std::string& file, const Section& section, Usage& usage) {
  std::set<std::string> settled;
  for (const Setting& setting : section.settings) {
    try {
      apply_setting(setting, usage, settled);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file, setting.line, error.what()));
    }
  }
}

std::string program_help(std::span<const CommandEntry> commands) {
  CLI::App app(std::string(program_summary), "levelsmith");
  app.get_formatter()->column_width(14);
  app.add_flag("--version")->description("Print the version");
  for (const CommandEntry& entry : commands)
    app.add_subcommand(std::string(entry.name), std::string(entry.summary));
  app.footer(fmt::format("{}\n\nExit status: {}\n\n`levelsmith COMMAND --help` has its options and examples.",
                         conventions_text, exit_status_text));
  return app.help();
}

std::string command_help(const CommandEntry& entry, const Usage& usage) {
  std::string details = usage.details().empty() ? "" : "\n\n" + usage.details();
  // CLI11 folds no lines, so each sentence gets its own.
  for (auto stop = details.find(". "); stop != std::string::npos; stop = details.find(". ", stop))
    details[stop + 1] = '\n';
  CLI::App app(fmt::format("{}{}\n", entry.summary, details), fmt::format("levelsmith {}", entry.name));
  for (const Option& option : usage.options()) declare_option(app, option);
  std::string examples = "Examples:";
  for (const Example& example : usage.examples())
    examples += fmt::format("\n  levelsmith {}\n      {}", example.arguments, example.purpose);
  return app.footer(examples)->help();
}

bool parse_arguments(std::span<const std::string> arguments, Usage& usage) {
  usage.folder.emplace();
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> declared;
  // Positional arguments are kept from CLI11, which would read a folder named `[new]` as a list.
  for (const Option& option : usage.options())
    declared.push_back(option.is_positional() ? nullptr : declare_option(app, option));
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  set_positionals(app.remaining(), usage);

  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (declared[i] == nullptr) continue;
    for (const std::string& text : declared[i]->results())
      set_typed_value(usage.options()[i].name, text, usage);
  }
  if (usage.given(config_option)) apply_config_file(usage.find(config_option)->given.back(), usage);
  for (const Option& option : usage.options()) {
    if (option.is_required && option.given.empty()) throw InputError(option.name + " is required");
  }
  usage.check();
  return true;
}

std::string suggestion(std::string_view misspelt, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) { return spelling_distance(misspelt, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > 2) return {};
  return fmt::format("; did you mean {}?", *nearest);
}

}  // namespace levelsmith::cli
