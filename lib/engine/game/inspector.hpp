#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/diagnostic.hpp"
#include "engine/game/flaw.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// A part of a board that can be taken away.
struct Element {
  /// What the game calls it.
  std::string_view kind;
  /// A piece's id; otherwise 0.
  int id = 0;
  /// Never empty. An actor's front comes first.
  std::vector<Cell> cells;
  /// Whether it is there to help the player rather than to hinder.
  bool is_aid = false;

  friend bool operator==(const Element&, const Element&) = default;
};

/// The limits of a programming contest on the game.
struct Contest {
  int max_side = 0;
  int max_cases = 0;
};

/// What can be told of a board without solving it. The defaults suit a game that keeps its items in tiles,
/// and needs one of each unique tile.
class Inspector {
 public:
  explicit Inspector(const Game& game, Contest limits = {}) : contest(limits), game_(game) {}
  virtual ~Inspector() = default;

  /// Structure, limits and rest, of any board made of the game's tiles. Everything else here, and every other
  /// part of the game, takes only boards without a fatal flaw.
  [[nodiscard]] virtual Flaws inspect(const Board& board) const;
  /// Whether nothing would move by itself before the first move.
  [[nodiscard]] virtual bool is_at_rest(const Board& /*board*/) const { return true; }
  [[nodiscard]] virtual Flaws check_contest_limits(const Board& board) const;

  /// A proof that the level cannot be won, where one is cheap. Nothing follows from its absence.
  [[nodiscard]] virtual std::optional<Flaw> why_unsolvable(const Board& /*board*/) const {
    return std::nullopt;
  }
  /// How far play can get in a level that a search proved unsolvable. `explore` gives its whole graph, or
  /// null.
  [[nodiscard]] virtual std::optional<Flaw> why_stuck(
      const Board& /*board*/, const std::function<const StateGraph*()>& /*explore*/) const {
    return std::nullopt;
  }

  /// Whether a board is no puzzle but an ending or a picture, which fails no check for want of a win.
  [[nodiscard]] virtual bool is_only_shown(const Board& /*board*/) const { return false; }
  /// What concerns the file that the game comes from as a whole, by its lines. The budget is for each level.
  [[nodiscard]] virtual Diagnostics check_source(const Budget& /*budget*/) const { return {}; }

  /// The hazards and aids.
  [[nodiscard]] virtual std::vector<Element> elements(const Board& board) const;
  /// Those who move, each with the id that `Move::actor` holds.
  [[nodiscard]] virtual std::vector<Element> actors(const Board& board) const;
  /// Takes away an element, or one actor of several. A tile that blocks becomes a wall.
  [[nodiscard]] virtual Board without(const Board& board, const Element& element) const;
  /// The board with so much room around it that more would change nothing, or with `most_room` cells if that
  /// is less. Empty for a game whose edges are walls.
  [[nodiscard]] virtual std::optional<Board> with_open_edges(const Board& /*board*/,
                                                             int /*most_room*/) const {
    return std::nullopt;
  }

  /// All zeros for a game that has none.
  Contest contest;

 protected:
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  const Game& game_;
};

/// Adds a flaw unless the board's sides are from 1 to `max_side`.
bool check_sides(Size size, int max_side, Flaws& flaws);

/// Adds a flaw for each such tile after the first; `noun` is what the tile is called.
void check_not_repeated(const Board& board, char tile, std::string_view noun, Harm harm,
                        std::string_view code, Flaws& flaws);

}  // namespace levelsmith
