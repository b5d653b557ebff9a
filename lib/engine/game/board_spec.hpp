#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/core/random.hpp"
#include "engine/core/range.hpp"

namespace levelsmith {

class Game;

/// The cells of a board that may be edited.
class FreeCells {
 public:
  FreeCells() = default;
  /// `locked` is by cell; when it is empty, all are free.
  explicit FreeCells(Size size, std::vector<bool> locked = {}) : size_(size), locked_(std::move(locked)) {
    locked_.resize(size.area());
    for (int index = 0; index < size.area(); ++index) {
      if (!locked_[index]) cells_.push_back(size.cell(index));
    }
  }

  [[nodiscard]] Size board_size() const { return size_; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool is_whole_board() const { return std::cmp_equal(cells_.size(), size_.area()); }
  [[nodiscard]] bool contains(Cell cell) const { return size_.contains(cell) && !locked_[size_.index(cell)]; }

  template <class Cells>
  [[nodiscard]] bool contains_all(const Cells& cells) const {
    return std::all_of(cells.begin(), cells.end(), [this](Cell cell) { return contains(cell); });
  }

  /// There must be one.
  Cell pick(Random& random) const { return random.pick(cells_); }

 private:
  Size size_;
  std::vector<bool> locked_;
  std::vector<Cell> cells_;
};

/// A board of which only some cells may change. It need not have all the pieces of a level.
struct BoardTemplate {
  const Game* game = nullptr;
  /// Its free cells are empty.
  Board board;
  /// By cell.
  std::vector<bool> locked;
};

enum class WallSymmetry : std::uint8_t { mirror, turn, any };

constexpr std::string_view name_of(WallSymmetry symmetry) {
  return symmetry == WallSymmetry::mirror ? "mirror" : symmetry == WallSymmetry::turn ? "turn" : "any";
}

/// What is asked of the cells that can be walked on.
struct FloorPlan {
  std::optional<WallSymmetry> symmetry;
  /// How many there are.
  Range<int> floor;

  [[nodiscard]] bool is_asked() const { return symmetry || !floor.is_everything(); }
};

/// What kind of board to make.
struct BoardSpec {
  FreeCells free;
  /// For each of the game's count options. Once a designer has completed the spec, no end is open.
  std::vector<Range<int>> counts;
  Range<int> hazards;
  /// A template's fixed cells, the free ones empty; or else a level to vary.
  std::optional<Board> start;
  bool start_is_level = false;
  /// The level must not lean on the edge of the board.
  bool has_open_edges = false;
  /// No size was asked for and the edges are open, so each level may have a size of its own.
  bool has_free_size = false;
  /// Neither an option nor a board to start from has settled the size.
  bool is_size_unasked = false;
  /// For types of item.
  std::vector<std::pair<int, Range<int>>> item_counts;
  /// For a designer that learns from levels: the one to follow, and how many states that has.
  std::optional<std::size_t> model;
  std::uint64_t model_states = 0;
  FloorPlan floor_plan;
  /// A designer may set these for one level: the moves that suit its difficulty, where no length is asked
  /// for, and the states that such a level takes.
  int fitting_length = 0;
  std::uint64_t fitting_states = 0;

  [[nodiscard]] Size size() const { return free.board_size(); }
};

inline int draw_from(const Range<int>& closed, Random& random) {
  return random.between(*closed.low, *closed.high);
}

}  // namespace levelsmith
