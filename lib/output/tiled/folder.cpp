#include <fmt/core.h>

#include <fstream>
#include <iterator>

#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/tiled/tiled.hpp"

namespace levelsmith {
namespace {

/// The name's ASCII letters and digits, or else the id.
std::string file_stem(const Level& level) {
  constexpr std::size_t longest = 40;
  std::string stem;
  for (const char c : lower_case(level.name.substr(0, longest))) {
    if (is_digit(c) || (c >= 'a' && c <= 'z')) {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? level_id(*level.game, level.board) : stem;
}

}  // namespace

void write_tiled_map(const std::filesystem::path& folder, std::size_t index, const Level& level,
                     const Rating& rating) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw StorageError(
        fmt::format("cannot make the folder {}: {}", terminal_safe(folder.string()), error.message()));
  const std::filesystem::path image = folder / fmt::format("{}.png", level.game->name());
  if (!exists(image, error)) write_file_atomically(image, tile_set_image(*level.game));

  const std::filesystem::path file = folder / fmt::format("{:04}-{}.tmj", index + 1, file_stem(level));
  const std::string map = tiled_map(level, rating);
  if (std::ifstream old(file, std::ios::binary); is_regular_file(file, error)) {
    if (std::string(std::istreambuf_iterator<char>(old), {}) == map) return;
    throw InputError(fmt::format(
        "{} is there already and differs, perhaps by your edits; remove it, or choose another folder",
        terminal_safe(file.string())));
  }
  write_file_atomically(file, map);
}

}  // namespace levelsmith
