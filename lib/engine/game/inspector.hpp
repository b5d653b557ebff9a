#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/flaw.hpp"

namespace levelsmith {

/// A part of a board that can be taken away.
struct Element {
  /// "turret", "spike", "block" or "portal" (the pair); of actors, "player" or "bird".
  std::string_view kind;
  /// A piece's id; otherwise 0.
  int id = 0;
  /// Never empty. A bird's head comes first.
  std::vector<Cell> cells;
  /// Whether it is there to help the player, as a block is, rather than to hinder.
  bool is_aid = false;

  friend bool operator==(const Element&, const Element&) = default;
};

/// What can be told of a board without searching it.
class Inspector {
 public:
  Inspector() = default;
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  virtual ~Inspector() = default;

  /// Structure, limits and rest, of any board made of the game's tiles. Everything else here, and every other
  /// part of the game, takes only boards without a fatal flaw.
  [[nodiscard]] virtual Flaws inspect(const Board& board) const = 0;

  /// Whether nothing would fall before the first move.
  [[nodiscard]] virtual bool is_at_rest(const Board& board) const = 0;

  /// Where the board passes the limits of the game's contest.
  [[nodiscard]] virtual Flaws check_contest_limits(const Board& board) const = 0;
  [[nodiscard]] virtual int max_contest_cases() const = 0;

  /// A proof that the level cannot be won, where one is cheap. Nothing follows from its absence.
  [[nodiscard]] virtual std::optional<Flaw> why_unsolvable(const Board& board) const = 0;

  /// The turrets, spikes, blocks and portal pair.
  [[nodiscard]] virtual std::vector<Element> elements(const Board& board) const = 0;
  /// Those who move, each with the id that `Move::actor` holds.
  [[nodiscard]] virtual std::vector<Element> actors(const Board& board) const = 0;
  /// Takes away an element, or one actor of several. A turret becomes a wall.
  [[nodiscard]] virtual Board without(const Board& board, const Element& element) const = 0;
};

}  // namespace levelsmith
