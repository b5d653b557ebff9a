#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <queue>

#include "games/sokoban/solver/candidates.hpp"
#include "games/sokoban/solver/deadlocks.hpp"
#include "games/sokoban/solver/position_table.hpp"

namespace levelsmith::sokoban_solver {

/// Shoham and Schaeffer's search in a space of features (FESS), by hauls.
///
/// Positions with the same leading features share a cell, and the cells take turns. Each makes its lightest
/// move. A move that an advisor suggests weighs little or nothing, and weights add up along a path. Every
/// move is made in the end, so a search that runs out of them has proved that there is no way.
class FeatureSearch {
 public:
  /// No one choice of these suits all levels.
  struct Style {
    /// Whether a move is advised for taking a box out of another's way.
    bool clears_hotspots = false;
    /// Whether a position that is worse than one before it stays in that one's cell.
    bool inherits_cell = false;
    /// Whether a move weighs more if it could have been made before the last.
    bool prefers_follow_ups = false;
  };

  enum class End : std::uint8_t { unfinished, won, met, exhausted };

  FeatureSearch(const Maze& maze, const Hotspots& hotspots, std::unique_ptr<Guide> guide, Style style);

  /// Goes on for that much more work, of which a unit takes about a microsecond. It also ends at a position
  /// that a search from the other end has found.
  End run(std::uint64_t work, const Budget& budget, const FeatureSearch* other = nullptr);

  [[nodiscard]] bool is_over() const { return is_won_ || waiting_count_ == 0; }
  [[nodiscard]] const Maze& maze() const { return maze_; }
  [[nodiscard]] std::uint64_t states() const { return positions_.size(); }
  [[nodiscard]] std::uint64_t memory_bytes() const;
  /// The `left` of the best position.
  [[nodiscard]] int left_to_do() const { return nodes_[best_].record[left]; }

  /// The pushes of the solution, once it has won or met the other search.
  [[nodiscard]] Shifts solution(const FeatureSearch* other) const;
  /// What the way to the best position means for a search from the other end.
  [[nodiscard]] PackingOrder packing_order() const;

 private:
  /// A move that is still to be made. One from square zero stands for the batch of moves that `to` numbers.
  struct Waiting {
    /// The weight, and then the score.
    std::uint64_t order = 0;
    std::uint32_t parent = 0;
    Haul haul;

    friend bool operator<(const Waiting& one, const Waiting& other) { return one.order > other.order; }
  };

  struct Cell {
    std::priority_queue<Waiting> waiting;
    /// The ends of the hauls that its positions have had, and hashes of the whole hauls.
    std::bitset<4 * Maze::Set::capacity> ends;
    std::bitset<1 << 15> hauls;
  };

  struct Node {
    /// The score that gave it its cell.
    Score record;
    std::uint32_t parent = 0;
    std::uint32_t cell = 0;
    std::uint16_t weight = 0;
    /// From square zero for a root.
    Haul haul;
    /// Whether the haul gained nothing by itself, so that the next should make use of it.
    bool follows_up = false;
  };

  enum class Trial : std::uint8_t { fresh, known, lost };

  Trial try_haul(std::uint32_t parent, Haul haul);
  void add_trial(Node node);
  void set_layout(Layout& layout, std::span<const Square> boxes);
  Score list_candidates(std::uint32_t position);
  void mark_old_candidates(std::uint32_t position);
  int mark_novel_candidates(Cell& cell);
  template <class Suits>
  void suggest(std::uint32_t position, int weight, const Suits& suits);
  void advise(std::uint32_t position, Score own);
  void enqueue_batch(std::uint32_t position, int batch);
  void enqueue(std::uint32_t position, int weight, Score score, Haul haul);
  bool grow(Cell& cell);
  [[nodiscard]] Route route_to(std::uint32_t position) const;

  const Maze& maze_;
  std::unique_ptr<Guide> guide_;
  const Sinks& sinks_;
  Style style_;
  Deadlocks deadlocks_;
  Candidates candidates_;

  PositionTable positions_;
  Buffer<Node> nodes_;
  /// By position, where sinks fill up. Positions that differ only in this count as one.
  Buffer<Targets> filled_;
  std::map<std::uint64_t, std::uint32_t> cell_numbers_;
  std::deque<Cell> cells_;
  std::size_t next_cell_ = 0;
  std::uint64_t waiting_count_ = 0;
  std::uint64_t work_ = 0;
  std::uint32_t best_ = 0;
  bool is_won_ = false;

  Layout layout_;
  /// The position that `try_haul` last made.
  Layout trial_;
  Squares trial_boxes_;
  Square trial_player_ = 0;
  Targets trial_filled_;
};

}  // namespace levelsmith::sokoban_solver
