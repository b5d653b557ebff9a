#include "options/usage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/error.hpp"

namespace levelsmith::options {

std::string Option::full_help() const {
  std::string text = help;
  if (lists_choices) text += fmt::format(": {}", fmt::join(hint.choices, ", "));
  if (!default_text.empty()) text += fmt::format(" (default: {})", default_text);
  if (is_required) text += " (required)";
  return text;
}

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::shown_default(std::string text) {
  default_text = std::move(text);
  return *this;
}

void Usage::config_file() {
  add(std::string(config_option), Option::Kind::single,
      "Read options from a TOML file; options on the command line win", path().hint, [](std::string_view) {});
}

void Usage::example(std::string arguments, std::string purpose) {
  examples_.push_back({std::move(arguments), std::move(purpose)});
}

bool Usage::given(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && !option->given.empty();
}

std::vector<std::string> Usage::given_of(const std::vector<std::string>& names) const {
  std::vector<std::string> found = names;
  std::erase_if(found, [&](const std::string& name) { return !given(name); });
  return found;
}

std::vector<std::string> Usage::group(const std::function<void()>& declare) {
  std::size_t next = options_.size();
  declare();
  std::vector<std::string> names;
  for (; next < options_.size(); ++next) names.push_back(options_[next].name);
  return names;
}

void Usage::set(std::string_view name, std::string_view text, std::string_view caption) {
  const auto option = std::ranges::find(options_, name, &Option::name);
  if (option == options_.end()) throw InputError(fmt::format("there is no option {}", name));
  try {
    option->assign(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", caption.empty() ? name : caption, error.what()));
  }
  if (option->kind != Option::Kind::list) option->given.clear();
  option->given.emplace_back(text);
}

void Usage::check() const {
  try {
    for (const auto& each : checks_) each();
  } catch (const InputError&) {
    if (!find_more_games) throw;
    find_more_games();
    for (const auto& each : checks_) each();
  }
}

const Option* Usage::find(std::string_view name) const {
  const auto option = std::ranges::find(options_, name, &Option::name);
  return option == options_.end() ? nullptr : &*option;
}

Option& Usage::add(std::string name, Option::Kind kind, std::string help, ValueHint hint,
                   std::function<void(std::string_view)> assign) {
  const bool has_new_choices =
      !hint.choices.empty() &&
      std::ranges::none_of(options_, [&](const Option& above) { return above.hint.choices == hint.choices; });
  return options_.emplace_back(Option{.name = std::move(name),
                                      .kind = kind,
                                      .help = std::move(help),
                                      .hint = std::move(hint),
                                      .assign = std::move(assign),
                                      .lists_choices = has_new_choices});
}

}  // namespace levelsmith::options
