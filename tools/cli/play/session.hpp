#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/level_lookup.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith::cli {

/// One level being played: the moves so far, who moves next, and what to tell the player.
class Session {
 public:
  /// The budget bounds the search for each hint.
  Session(FoundLevel found, Budget budget);

  /// Returns the frames to show on the way. A move that loses is not made.
  std::vector<Board> move(int control);
  void undo();
  void restart();
  void hint();
  void select_next();
  /// Counted from 0 among those that the level starts with.
  void select(std::size_t place);

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] Board position() const { return playthrough_->position(); }
  [[nodiscard]] const Moves& moves() const { return moves_; }
  [[nodiscard]] std::size_t move_count() const { return moves_.size(); }
  /// The fewest moves, once that is known.
  [[nodiscard]] std::optional<std::size_t> par() const { return par_; }
  [[nodiscard]] bool is_won() const { return won_; }
  /// Empty once all have left.
  [[nodiscard]] std::optional<Element> mover() const;
  /// The letter of the piece that moves next; empty when the level has only one mover.
  [[nodiscard]] std::string mover_name() const;
  /// About the last action.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  [[nodiscard]] std::vector<Element> actors() const;
  void rewind_to(std::size_t count);
  void learn(const Board& from, const Moves& solution);
  [[nodiscard]] std::string position_key(const Board& board) const;
  [[nodiscard]] std::size_t undos_to_known_position() const;

  Level level_;
  Budget budget_;
  Solver solver_;
  std::unique_ptr<Playthrough> playthrough_;
  Moves moves_;
  int selected_ = 0;
  bool won_ = false;
  std::optional<std::size_t> par_;
  std::string message_;
  /// A move toward a win, for each position on a solution found so far.
  std::map<std::string, Move> known_moves_;
};

}  // namespace levelsmith::cli
