#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/game.hpp"
#include "engine/game/legend.hpp"

namespace levelsmith {

/// What the levels are wanted for, so that the counts that a spec leaves open can suit it.
struct Purpose {
  std::vector<std::string_view> tags;
  std::vector<std::string_view> without_tags;
  bool expert = false;
  bool is_lesson = false;
  /// These are set for one level, whose counts a game may then draw to suit its difficulty.
  double difficulty = 0;
  Random* random = nullptr;
};

/// What no board of a spec can pass.
struct UpperBounds {
  std::optional<int> length;
  double branching = 4;
  /// Not a bound, but the budget of states that suits such boards.
  std::uint64_t usual_states = 30'000;
  /// Nor this: the least length of levels of which nothing else is asked.
  std::optional<int> usual_length;
};

/// Cells that may do nothing, and what would stand there instead.
struct Removable {
  std::string_view noun;
  std::vector<Cell> cells;
  char replacement = 0;
};

struct Stretch {
  /// 0 when the goal has no place.
  int length = 0;
  /// What it cost, in states or their like.
  int work = 0;
};

/// Draws and edits a game's boards. The functions that return a bool may spoil the board when they say no.
/// The defaults suit a game that keeps its items in tiles.
class Designer {
 public:
  explicit Designer(const Game& game);
  virtual ~Designer() = default;

  /// Makes the searches that a designer needs in order to learn from its game's own levels, and that the
  /// other functions would make unasked. False if the budget's stop or deadline came first.
  [[nodiscard]] virtual bool study(const Budget& /*budget*/) const { return true; }

  /// Closes the open ends of the spec's counts. Throws `InputError` when no board can meet it.
  virtual UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const;

  /// A well-formed board at rest, with plausible terrain.
  virtual bool draw(const BoardSpec& spec, Random& random, Board& board) const;
  /// One local edit that leaves a board that fits the spec.
  virtual bool mutate(const BoardSpec& spec, Random& random, Board& board) const;
  /// Whether a well-formed board has the spec's counts, and is at rest.
  [[nodiscard]] virtual bool fits(const BoardSpec& spec, const Board& board) const {
    return spec.hazards.contains(count_hazards(board));
  }

  /// Moves the goal to where it takes longest to reach, for the price of one search. Empty, with the board
  /// as it was, where the game has no quick way.
  virtual std::optional<Stretch> stretch(const BoardSpec& /*spec*/, Board& /*board*/) const {
    return std::nullopt;
  }

  /// Cuts or pads the room around a board with open edges, so that it sits well in its picture.
  [[nodiscard]] virtual Board framed(const Board& board) const { return board; }

  /// The finished board without what plays no part, such as spare wall.
  [[nodiscard]] virtual Board cropped(const BoardSpec& /*spec*/, const Board& board) const { return board; }

  /// Whether it keeps to a spec's floor plan.
  [[nodiscard]] virtual bool takes_floor_plan() const { return false; }
  /// Carries an edit of one cell over to those that should be like it.
  virtual void repeat_edit(const BoardSpec& /*spec*/, const Board& /*before*/, Board& /*board*/) const {}

  /// The share of its length that a board may usually lose at the start of an annealing for length. Too much,
  /// and no long route ever forms; too little, and the first one stays.
  [[nodiscard]] virtual double annealing_heat() const { return 0.023; }

  /// What a search that got so far has cost, in states of a quick game.
  [[nodiscard]] virtual std::uint64_t work_of_search(const SearchProgress& reached) const {
    return reached.states;
  }
  /// About how many edits a board of that length is from being new, and no copy of one of the game's own.
  [[nodiscard]] virtual int staleness(const Board& /*board*/, int /*length*/) const { return 0; }
  /// Whether edits may move the tile, but neither add it nor take it away.
  [[nodiscard]] virtual bool has_fixed_count(const Tile& tile) const { return tile.only_moves(); }
  /// The tiles that might make the terrain look tidier, if put in that cell.
  [[nodiscard]] virtual std::string smoothings(const Board& board, Cell cell) const;
  /// Whether a piece stays though the level is as long without it, as terrain and decoration do.
  [[nodiscard]] virtual bool is_scenery(const Board& /*board*/, const Piece& /*piece*/) const {
    return false;
  }

  /// How sprinkled the board looks; a lone wall is worth about six.
  [[nodiscard]] virtual int clutter(const Board& board) const;
  [[nodiscard]] virtual std::vector<Removable> removables(const Board& board) const;

  /// The tiles that an edit may put.
  [[nodiscard]] std::span<const Tile> palette() const { return palette_; }
  /// What the cell holds, if that is of the palette.
  [[nodiscard]] const Tile* tile_at(const Board& board, Cell cell) const;
  void put(Board& board, Cell cell, char tile) const { put_tile(game_.about(), board, cell, tile); }
  [[nodiscard]] char empty_tile() const { return empty_; }

 protected:
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  friend class TileEditor;

  [[nodiscard]] Role role_of(char tile) const { return roles_[static_cast<unsigned char>(tile)]; }
  [[nodiscard]] int count_hazards(const Board& board) const;

  const Game& game_;
  std::vector<Tile> palette_;
  char empty_;
  char wall_;
  std::array<Role, 256> roles_{};
  std::string blocking_tiles_;
  /// Those of which a board has one each, and those of which it has any number.
  std::string moved_tiles_;
  std::string added_tiles_;
};

/// Corners of the solid shapes, with extra for lone cells and for those that touch only at a point.
int count_ragged_edges(const Board& board, std::string_view solid_tiles);

/// Fills a count's open ends from `usual`, within `possible`. Throws `InputError`, naming the option, if
/// nothing is left.
void close_range(Range<int>& range, std::string_view option, Range<int> usual, Range<int> possible);

/// Throws `InputError` unless the sides are within the limit and there is room for that many cells.
void require_room(const BoardSpec& spec, int longest_side, int cells);

}  // namespace levelsmith
