// The only file that includes CLI11, which is slow to compile. CLI11 splits the arguments into text;
// cli/values.hpp converts it, more strictly than CLI11 would.
#include "cli/arguments/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <numeric>
#include <set>

#include "cli/arguments/config_file.hpp"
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

/// Null for a positional argument, since CLI11 would read a folder named `[new]` as a list.
const CLI::Option* declare_option(CLI::App& app, const Option& option) {
  if (option.is_positional()) return nullptr;
  if (option.kind == Option::Kind::flag) return app.add_flag(option.name);
  return app.add_option(option.name)->type_name(option.hint.placeholder)->take_all();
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

}  // namespace

bool parse_arguments(std::span<const std::string> arguments, Usage& usage) {
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> declared;
  for (const Option& option : usage.options()) declared.push_back(declare_option(app, option));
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
  if (usage.given(config_option)) {
    std::set<std::string> settled;
    read_config_file(usage.find(config_option)->given.back(),
                     [&](const Setting& setting) { apply_setting(setting, usage, settled); });
  }
  for (const Option& option : usage.options()) {
    if (option.is_required && option.given.empty()) throw InputError(option.name + " is required");
  }
  return true;
}

std::string suggestion(std::string_view misspelt, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) { return spelling_distance(misspelt, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > 2) return {};
  return fmt::format("; did you mean {}?", *nearest);
}

}  // namespace levelsmith::cli
