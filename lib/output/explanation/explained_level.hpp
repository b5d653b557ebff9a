#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "engine/game/level.hpp"
#include "engine/rating/explanation.hpp"
#include "output/pictures/picture.hpp"

namespace levelsmith {

/// A position on the route, and a move to point out in it.
struct Scene {
  Board board;
  /// Where the mover stands, and which way it goes.
  Cell mover;
  /// Empty for a move that is no step.
  std::optional<Direction> direction;
  /// "Move 12: R up"
  std::string heading;
  /// Why the move matters, in short phrases.
  std::vector<std::string> remarks;
};

/// A level's explanation, with the words that the terminal and the picture share.
struct ExplainedLevel {
  const Level& level;
  std::string title;
  Explanation explanation;

  /// What was measured for a factor in words.
  [[nodiscard]] std::string finding(Factor factor) const;
  /// How the likeliest win compares with a shortest one or, with no route, why there is none.
  [[nodiscard]] std::string route_summary() const;
  [[nodiscard]] std::string moves_text(const Moves& moves) const;
  /// Of a move of the likeliest win.
  [[nodiscard]] char letter_of(std::size_t move) const {
    return level.game->about().controls[explanation.route[move].control].letter;
  }
  [[nodiscard]] std::vector<Scene> key_scenes() const;
  [[nodiscard]] std::vector<Scene> mistake_scenes() const;
  /// Those that add to the difficulty.
  [[nodiscard]] std::vector<Explanation::Part> shown_parts() const;
};

/// "82.5 expert, 50 moves"
std::string rating_summary(const Rating& rating);

/// For a terminal of that many columns.
std::string explanation_text(const ExplainedLevel& explained, int columns, bool coloured);
/// The explained level must outlast the picture.
Picture explanation_picture(const ExplainedLevel& explained);
/// The level's record, with the fields of docs/rating.md.
nlohmann::ordered_json explanation_json(const ExplainedLevel& explained);

}  // namespace levelsmith
