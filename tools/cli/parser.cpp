// The only file that includes CLI11, which is slow to compile. CLI11 splits the arguments and the config
// file's lines into text; cli/values.hpp converts it, more strictly than CLI11 would.
#include "cli/parser.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <set>
#include <sstream>

#include "core/error.hpp"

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
  if (option.kind == Option::Kind::flag) return app.add_flag(option.name);
  CLI::Option* declared = app.add_option(option.name)->type_name(option.hint.placeholder);
  if (!option.is_positional()) return declared->take_all();
  if (option.kind == Option::Kind::list) declared->expected(0, -1)->allow_extra_args()->take_all();
  return declared;
}

void refuse_extra_arguments(const std::vector<std::string>& extras, const Usage& usage) {
  for (const std::string& extra : extras) {
    if (extra == "--") continue;
    if (!extra.starts_with('-') || extra == "-")
      throw InputError(fmt::format("unexpected argument '{}'", extra));
    const std::string name = extra.substr(0, extra.find('='));
    throw InputError(fmt::format("unknown option {}{}", name, suggestion(name, option_names(usage, 0))));
  }
}

std::string read_config_text(const std::string& file) {
  constexpr std::size_t largest = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string text(largest + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) {
    throw InputError(fmt::format("cannot read {}: {}", file, std::generic_category().message(errno)));
  }
  text.resize(stream.gcount());
  if (text.size() > largest) throw InputError(fmt::format("{}: a config file may hold 1 MiB at most", file));
  if (text.find('\0') != std::string::npos) throw InputError(fmt::format("{}: not UTF-8 text", file));
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

/// `settled` holds the options that earlier lines gave; those given otherwise were typed, and win.
void apply_config_item(const CLI::ConfigItem& item, Usage& usage, std::set<std::string>& settled) {
  std::string key = CLI::detail::to_lower(item.fullname());
  key.erase(0, key.find_first_not_of('-'));
  std::ranges::replace(key, '_', '-');
  const std::string name = "--" + key;
  const Option* option = usage.find(name);
  if (option == nullptr || name == config_option) {
    if (key.find_first_of(": ") != std::string::npos) throw InputError("expected `option = value`");
    throw InputError(fmt::format("unknown option '{}'{}", key, suggestion(key, option_names(usage, 2))));
  }
  const bool is_first = !settled.contains(name);
  if (is_first && usage.given(name)) return;
  settled.insert(name);
  if (option->kind == Option::Kind::list) {
    for (const std::string& input : item.inputs) usage.set(name, input);
    return;
  }
  if (!is_first) throw InputError(fmt::format("'{}' is given twice", key));
  usage.set(name, fmt::format("{}", fmt::join(item.inputs, ",")));
}

void apply_config_file(const std::string& file, Usage& usage) {
  std::istringstream lines(read_config_text(file));
  CLI::ConfigTOML format;
  std::set<std::string> settled;
  int number = 0;
  // A line at a time, because CLI11 keeps no line numbers.
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream stream(line);
    try {
      for (const CLI::ConfigItem& item : format.from_config(stream)) {
        const bool marks_section = item.name == "++" || item.name == "--";
        if (!marks_section) apply_config_item(item, usage, settled);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file, number, error.what()));
    }
  }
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
  refuse_extra_arguments(app.remaining(), usage);

  for (std::size_t i = 0; i < declared.size(); ++i) {
    for (const std::string& text : declared[i]->results()) usage.set(usage.options()[i].name, text);
  }
  if (usage.given(config_option)) apply_config_file(usage.find(config_option)->given.back(), usage);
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
