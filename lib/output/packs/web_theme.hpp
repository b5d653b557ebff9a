#pragma once

#include <map>
#include <string>

#include "engine/game/artist.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

/// A pack's theme, laid over what its games bring, as tools/web/player/types.js has it.
class PageTheme {
 public:
  explicit PageTheme(const Pack& pack);

  [[nodiscard]] Json record() const;
  /// The game's `Looks`.
  [[nodiscard]] Json looks_of(const Game& game) const;
  /// Gives the scene the parts of its scenery, if the game has any picture, and crops a plain backdrop.
  void dress(Json& scene, const Game& game, const Board& board) const;
  /// The messages of its game, and then its own text.
  [[nodiscard]] std::string words_before(const Level& level) const;
  [[nodiscard]] bool needs_solutions() const;

 private:
  struct OfGame {
    GameTheme own;
    /// From the artist's name for a picture to the theme's.
    std::map<std::string, std::string> pictures;
  };

  const Pack& pack_;
  std::map<const Game*, OfGame> games_;
};

}  // namespace levelsmith
