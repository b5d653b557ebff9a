#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "options/values.hpp"

namespace levelsmith::options {

struct Option {
  enum class Kind : std::uint8_t { flag, single, list };

  /// `--count` for an option, `PATH` for a positional argument.
  std::string name;
  Kind kind = Kind::single;
  std::string help;
  ValueHint hint;
  std::function<void(std::string_view)> assign;
  std::string default_text;
  bool is_required = false;
  /// Not if an option above has the same ones.
  bool lists_choices = false;
  /// As typed; "true" or "false" for a flag.
  std::vector<std::string> given;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  /// The help, with the choices and the default.
  [[nodiscard]] std::string full_help() const;

  Option& required();
  /// Only for the help: the target's initial value is the real default.
  Option& shown_default(std::string text);
};

struct Example {
  /// Without the program's name: "query --band hard".
  std::string arguments;
  std::string purpose;
};

/// A table of options, which turns text into values: what a command, a recipe's world or a form accepts, and
/// what it was given. A name that starts with no dash is a positional argument.
class Usage {
 public:
  /// `target` may be a `T` or a `std::optional<T>`. Typing two different values is an error.
  template <class Target, class T>
  Option& option(std::string name, Target& target, Value<T> value, std::string help) {
    return add(std::move(name), Option::Kind::single, std::move(help), std::move(value.hint),
               [&target, parse = std::move(value.parse)](std::string_view text) { target = parse(text); });
  }

  /// An option that may be repeated, or any number of positional arguments.
  template <class T>
  Option& list(std::string name, std::vector<T>& target, Value<T> value, std::string help) {
    return add(
        std::move(name), Option::Kind::list, std::move(help), std::move(value.hint),
        [&target, parse = std::move(value.parse)](std::string_view text) { target.push_back(parse(text)); });
  }

  /// Like `list`, and each value may also hold several, between commas.
  template <class T>
  Option& comma_list(std::string name, std::vector<T>& target, Value<T> value, std::string help) {
    value.hint.placeholder += ",...";
    return add(std::move(name), Option::Kind::list, std::move(help), std::move(value.hint),
               [&target, parse = std::move(value.parse)](std::string_view text) {
                 for (const std::string_view part : split_at_commas(text)) target.push_back(parse(part));
               });
  }

  /// `target` may be a `bool` or a `std::optional<bool>`.
  template <class Target>
  Option& flag(std::string name, Target& target, std::string help) {
    return add(std::move(name), Option::Kind::flag, std::move(help), {},
               [&target](std::string_view text) { target = parse_truth(text); });
  }

  /// Adds `--config FILE`, whose `option = value` lines stand in for options that were not typed.
  void config_file();

  /// For what can be judged only once every option is set. It throws `InputError`.
  void add_check(std::function<void()> check) { checks_.push_back(std::move(check)); }
  /// If one fails, all are tried again after `find_more_games`.
  void check() const;

  /// Where a game's file is looked for. Without it, as for a form or a stored record, none is opened.
  std::optional<std::filesystem::path> folder;
  /// Adds to the catalog the games that an option may name, such as those in a database.
  std::function<void()> find_more_games;

  /// A paragraph for the help, under the command's summary.
  void details(std::string text) { details_ = std::move(text); }
  void example(std::string arguments, std::string purpose);

  /// Whether the command line, the config file or `set` gave the option.
  [[nodiscard]] bool given(std::string_view name) const;
  /// Those of the names that were given.
  [[nodiscard]] std::vector<std::string> given_of(const std::vector<std::string>& names) const;
  /// Parses a value into the option's target. Throws `InputError`, which begins with the caption or the name.
  void set(std::string_view name, std::string_view text, std::string_view caption = {});
  /// Runs `declare`, and returns the names of the options that it added.
  std::vector<std::string> group(const std::function<void()>& declare);

  /// Null for an unknown name.
  [[nodiscard]] const Option* find(std::string_view name) const;
  [[nodiscard]] const std::deque<Option>& options() const { return options_; }
  [[nodiscard]] const std::string& details() const { return details_; }
  [[nodiscard]] const std::vector<Example>& examples() const { return examples_; }

 private:
  Option& add(std::string name, Option::Kind kind, std::string help, ValueHint hint,
              std::function<void(std::string_view)> assign);

  std::deque<Option> options_;
  std::vector<std::function<void()>> checks_;
  std::string details_;
  std::vector<Example> examples_;
};

inline constexpr std::string_view config_option = "--config";

}  // namespace levelsmith::options
