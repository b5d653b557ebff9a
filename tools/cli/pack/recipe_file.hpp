#pragma once

#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/catalog.hpp"
#include "output/arranging/arrangement.hpp"

namespace levelsmith::cli {

/// Reads the `[[world]]` or `[[day]]` sections of a recipe. What stands above them is each one's default, or
/// else, like `title` or `out`, an option of the command, which is set in `usage`. Throws `InputError`.
PackRecipe read_recipe_file(const std::string& file, Usage& usage, Catalog& catalog, Theme& theme);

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

}  // namespace levelsmith::cli
