#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "engine/design/edit/kept_tags.hpp"
#include "engine/game/level.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::tweak {

enum class Goal : std::uint8_t { harder, easier, solvable, no_shortcut };

/// How a board plays.
struct Trial {
  /// `invalid` for a board that was not worth a search.
  Status status = Status::invalid;
  int length = 0;
  Metrics metrics;
  /// To one decimal, as it is shown.
  double difficulty = 0;
  bool solution_wins = false;
  /// It would help, but is not proved to have a tag that the level `requires`.
  bool breaks_requirement = false;
};

/// Why a level is not searched for edits.
struct Objection {
  std::string reason;
  /// The level is already what the goal asks.
  bool is_goal_met = false;
};

/// What a goal asks of the edits of one level.
class TweakGoal {
 public:
  /// Larger is better.
  using Merit = std::pair<double, double>;

  /// The level must outlast it, and be free of errors.
  TweakGoal(Goal goal, const Level& level, Rater& rater, const Budget& budget, const Model& model);

  [[nodiscard]] const Trial& original() const { return original_; }
  [[nodiscard]] std::optional<Objection> objection() const;

  [[nodiscard]] Trial try_board(Rater& rater, const Board& board, const Budget& budget) const;

  /// Empty unless the board is nearer to the goal than the level is.
  [[nodiscard]] std::optional<Merit> merit(const Trial& trial) const;
  /// False for a board that only makes the shortcut longer.
  [[nodiscard]] bool is_met_by(const Trial& trial) const;
  /// How likely a second edit is to make something of this one.
  [[nodiscard]] Merit promise(const Trial& trial) const;

 private:
  [[nodiscard]] bool is_sound(const Board& board) const;
  [[nodiscard]] bool solution_wins_on(const Board& board) const;
  [[nodiscard]] Trial scored(Rater& rater, const Board& board, const Budget& budget) const;

  Goal goal_;
  const Level& level_;
  const Game& game_;
  const Model& model_;
  bool starts_at_rest_;
  /// Sought only for the goal `solvable`, as a level may be won that is too large to solve.
  bool has_any_win_;
  Trial original_;
  /// That of the author's solution, or else par; 0 with neither.
  int intended_length_ = 0;
  KeptTags kept_tags_;
};

}  // namespace levelsmith::tweak
