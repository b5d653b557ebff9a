#pragma once

#include <optional>
#include <string_view>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// `arnecolors`.
inline constexpr int default_palette = 3;

/// By name or by number.
std::optional<int> find_palette(std::string_view name);

/// Removes the colour that lower-case text starts with. Nothing has to part it from the next.
std::optional<Pixel> take_colour(std::string_view& text, int palette);

}  // namespace levelsmith::puzzlescript
