#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "db/curation/candidates.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith::cli {

inline constexpr std::size_t largest_pack = 10'000;

/// The options that decide which levels a pack, or a world of one, is given.
class ChoiceOptions {
 public:
  void add_to(Usage& usage);

  /// Throws `InputError` for quotas that do not add up.
  [[nodiscard]] db::Choice choice(const Usage& usage) const;
  /// The names of those that were given.
  [[nodiscard]] std::vector<std::string> given(const Usage& usage) const;
  /// Those that were given, as typed, but for `left_out`.
  [[nodiscard]] std::string saved(const Usage& usage, std::string_view left_out = {}) const;

 private:
  db::Choice choice_;
  std::vector<std::string> names_;
};

/// `N=VALUE`, with a place that counts from 1.
template <class T>
Value<std::pair<std::size_t, T>> place_and(const Value<T>& value) {
  const std::string form = "N=" + value.hint.placeholder;
  return {{form}, [=](std::string_view typed) {
            const std::size_t equals = typed.find('=');
            if (equals == std::string_view::npos)
              throw InputError("expected " + form + ", not '" + std::string(typed) + "'");
            return std::pair<std::size_t, T>(parse_count(typed.substr(0, equals), 1, largest_pack),
                                             value.parse(trimmed(typed.substr(equals + 1))));
          }};
}

/// The inverse of `ChoiceOptions::saved`, and a `db::ChoiceReader`.
db::Choice saved_choice(const std::string& options);

}  // namespace levelsmith::cli
