#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/game/board_spec.hpp"

namespace levelsmith {

/// What the levels are wanted for, so that the counts that a spec leaves open can suit it.
struct Purpose {
  std::vector<std::string_view> tags;
  bool expert = false;
};

/// What no board of a spec can pass.
struct UpperBounds {
  std::optional<int> length;
  double branching = 0;
};

/// One character of a board's text.
struct Glyph {
  char character = 0;
  std::string_view noun;
  /// A board has one of it, so it can be moved but not added or taken away.
  bool is_unique = false;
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
class Designer {
 public:
  Designer() = default;
  Designer(const Designer&) = delete;
  Designer& operator=(const Designer&) = delete;
  virtual ~Designer() = default;

  [[nodiscard]] virtual Size usual_size() const = 0;
  /// Closes the stock's open ends. Throws `InputError` when no board can meet the spec.
  virtual UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const = 0;

  /// A well-formed board at rest, with plausible terrain.
  virtual bool draw(const BoardSpec& spec, Random& random, Board& board) const = 0;
  /// One local edit that leaves a board that fits the spec.
  virtual bool mutate(const BoardSpec& spec, Random& random, Board& board) const = 0;
  /// Whether a well-formed board has the spec's stock, and is at rest.
  [[nodiscard]] virtual bool fits(const BoardSpec& spec, const Board& board) const = 0;

  /// Moves the goal to where it takes longest to reach, for the price of one search. Empty, with the board
  /// as it was, where the game has no quick way.
  virtual std::optional<Stretch> stretch(const BoardSpec& spec, Board& board) const = 0;

  /// The share of its length that a board may usually lose at the start of an annealing for length. Too much,
  /// and no long route ever forms; too little, and the first one stays.
  [[nodiscard]] virtual double annealing_heat() const = 0;

  /// How sprinkled the board looks; a lone wall is worth about six.
  [[nodiscard]] virtual int clutter(const Board& board) const = 0;
  [[nodiscard]] virtual std::vector<Removable> removables(const Board& board) const = 0;

  /// What `put` takes. The first two are the empty cell and the solid one.
  [[nodiscard]] virtual std::span<const Glyph> palette() const = 0;
  /// What the cell holds, if that is of the palette.
  [[nodiscard]] virtual const Glyph* glyph_at(const Board& board, Cell cell) const = 0;
  /// Replaces what a cell of the palette holds.
  virtual void put(Board& board, Cell cell, char glyph) const = 0;
};

}  // namespace levelsmith
