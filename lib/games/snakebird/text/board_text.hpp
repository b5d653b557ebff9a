#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/game/notation.hpp"

namespace levelsmith::snakebird {

inline constexpr char fruit_glyph = '@';
/// By colour.
inline constexpr std::string_view head_glyphs = "RGBY";

inline constexpr std::string_view ids_key = "ids";
inline constexpr std::string_view bird_key = "bird";
inline constexpr std::string_view block_key = "block";
inline constexpr std::string_view under_key = "under";
inline constexpr std::array board_keys{ids_key, bird_key, block_key, under_key};

/// The character of each of the board's pieces, or 0 for one that the grid has none left for.
std::string piece_glyphs(const Board& board, bool classic);

BoardText write_board(const Board& board, bool classic);
Board read_board(BoardText text, Flaws& flaws);

/// Renumbers the pieces that the grid drew, and adds what it did not.
void apply_extras(const std::vector<Extra>& extras, Board& board, Flaws& flaws);

}  // namespace levelsmith::snakebird
