#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/board.hpp"
#include "engine/game/heuristic.hpp"

namespace levelsmith {

class Artist;
class Critic;
class Designer;
class Inspector;
class Notation;
class Playthrough;

/// One puzzle game, as everything outside the search loops sees it. It has no state. Apart from the notation
/// and the inspector, its parts take only boards in which the inspector finds no error.
class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  /// As in `--game` and in level files.
  [[nodiscard]] virtual std::string_view name() const = 0;

  [[nodiscard]] virtual std::unique_ptr<Playthrough> play(const Board& board) const = 0;

  /// Null when the game has no estimate worth its cost.
  [[nodiscard]] virtual std::unique_ptr<Heuristic> heuristic(const Board& /*board*/) const { return nullptr; }

  /// The one board that stands for all that are the same puzzle by the game's symmetries.
  [[nodiscard]] virtual Board canonical(const Board& board) const = 0;

  /// Boards and moves as text.
  [[nodiscard]] virtual const Notation& notation() const = 0;
  /// What is wrong with a board, and which of its parts can be taken away.
  [[nodiscard]] virtual const Inspector& inspector() const = 0;
  /// What the rating needs to know of the game.
  [[nodiscard]] virtual const Critic& critic() const = 0;
  /// Random boards and edits.
  [[nodiscard]] virtual const Designer& designer() const = 0;
  /// Pictures of boards.
  [[nodiscard]] virtual const Artist& artist() const = 0;
};

std::span<const Game* const> all_games();

/// Null for an unknown name.
const Game* find_game(std::string_view name);

/// Sixteen hex digits, equal for boards that are the same puzzle. Databases keep them, so they never change.
std::string level_id(const Game& game, const Board& board);

}  // namespace levelsmith
