#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/move.hpp"
#include "engine/game/flaw.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// A `key: value` line that holds a part of a board that the grid cannot show.
struct Extra {
  std::string key;
  std::string value;

  friend bool operator==(const Extra&, const Extra&) = default;
};

struct BoardText {
  Size size;
  /// One character a cell, row by row, with the pieces drawn in.
  std::string cells;
  std::vector<Extra> extras;

  [[nodiscard]] std::string_view row(int index) const {
    return std::string_view(cells).substr(static_cast<std::size_t>(index) * size.cols, size.cols);
  }
};

struct ParsedMoves {
  Moves moves;
  /// Where each move stands in the text. Offsets count characters.
  std::vector<int> offsets;
  /// Empty when all of the text was understood.
  std::string error;
  int error_offset = 0;
  /// The first move is a capital that could as well name the only actor.
  bool first_may_be_name = false;
};

struct SolutionCount {
  /// A plural noun, which is also its JSON field.
  std::string_view name;
  int value = 0;
};

/// How strongly a board's characters point to a game.
enum class Likeness : std::uint8_t { none, possible, likely, certain };

/// A game's boards and moves as text. By default a cell is the tile that shows it, so there must be one,
/// and a move is its control's letter.
class Notation {
 public:
  explicit Notation(const Game& game);
  virtual ~Notation() = default;

  /// Every character that a cell can be. The first is the empty cell.
  [[nodiscard]] virtual std::string_view alphabet() const { return alphabet_; }
  [[nodiscard]] virtual std::span<const std::string_view> extra_keys() const { return {}; }
  /// Asked only of a game that `is_told_by_tiles`. By default the player's tile marks its boards.
  [[nodiscard]] virtual Likeness likeness(std::string_view cells) const;

  /// Takes cells of the alphabet and extras of this game. After a fatal flaw, the board is incomplete.
  [[nodiscard]] virtual Board read(BoardText text, Flaws& flaws) const;
  /// Loses nothing of a board that the engine can take.
  [[nodiscard]] virtual BoardText write(const Board& board) const;

  /// Moves are spelt by the letters that `board`, where they start, is written with.
  [[nodiscard]] virtual ParsedMoves read_moves(const Board& board, std::string_view text) const;
  [[nodiscard]] virtual std::string write_moves(const Board& board, std::span<const Move> moves) const;
  /// What a solution is measured by besides its length; by default nothing.
  [[nodiscard]] virtual std::vector<SolutionCount> solution_counts(const Board& /*board*/,
                                                                   std::span<const Move> /*moves*/) const {
    return {};
  }
  /// What a solution that starts on this board calls an actor.
  [[nodiscard]] std::string actor_name(const Board& board, int actor) const;

  /// What a contest's output says of an unsolvable case.
  [[nodiscard]] virtual std::string_view no_answer() const { return "impossible"; }
  /// The game whose rules apply once a board stands in a contest file.
  [[nodiscard]] virtual const Game& contest_game() const { return game_; }
  /// With the nearest tile of that game for each that it lacks, where there is one.
  [[nodiscard]] virtual Board contest_board(Board board) const { return board; }

 protected:
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  const Game& game_;
  std::string alphabet_;
  std::string player_tiles_;
};

/// The game that a board's characters point to most strongly.
const Game& recognise_game(Games games, std::string_view cells);

/// The direction of `u`, `d`, `l` or `r`, in either case.
std::optional<Direction> direction_of_letter(char letter);

}  // namespace levelsmith
