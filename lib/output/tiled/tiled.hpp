#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "engine/rating/rating.hpp"

// Levels as maps of the editor Tiled, which formats/tiled/map.hpp reads back.
namespace levelsmith {

inline constexpr int tile_pixels = 64;

/// A .tmj file. Its solution is the level's given one.
std::string tiled_map(const Level& level, const Rating& rating);

/// A PNG file with the game's palette in one row.
std::string tile_set_image(const Game& game);

/// Writes the map under a name that sorts by `index`, and its game's tile set unless that is there. Throws
/// `InputError` rather than replace a map that differs, since it may have been edited.
void write_tiled_map(const std::filesystem::path& folder, std::size_t index, const Level& level,
                     const Rating& rating);

}  // namespace levelsmith
