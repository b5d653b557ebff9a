#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "formats/write/records.hpp"

namespace levelsmith {

/// A level with more positions than this is too large for a page to carry its state graph.
inline constexpr std::size_t most_page_positions = 5000;

/// The `Board` of tools/web/player/types.js.
Json player_board(const Game& game, const Board& board);

/// Writes boards with their artwork for a page. Each drawing stands once, however many scenes use it.
class SceneWriter {
 public:
  /// For a game whose module in the player has its rules and its painter.
  Json with_sprites(const Game& game, const Board& board);
  /// Only a picture, which takes a board with any flaws.
  Json still(const Game& game, const Board& board);
  /// The same for a game with layers, but with each item just where it was put, before any rule has run.
  Json as_drawn(const Game& game, const Board& board);
  /// With every position and move, which is all that the player needs. Throws `InputError` past the limit.
  Json with_graph(const Game& game, const Board& board);

  Json take_drawings() { return std::move(drawings_); }

 private:
  std::size_t add(Json steps);
  Json scenery(const Game& game, const Board& board);
  Json parts(const Game& game, const Board& board);

  Json drawings_ = Json::array();
  std::map<std::string, std::size_t> places_;
};

}  // namespace levelsmith
