#pragma once

#include <cstdint>
#include <vector>

#include "games/puzzlescript/plain/turn.hpp"

namespace levelsmith::puzzlescript {

struct Ending {
  enum class Kind : std::uint8_t {
    playing,
    won,
    /// These two are no move.
    unchanged,
    cancelled,
    /// These two lose. An `again` is also taken for endless after `max_again_turns`.
    restarted,
    endless,
  };

  Kind kind = Kind::playing;
  /// Of the rule whose command ended the move so, or 0.
  int line = 0;
};

/// The rules as plainly as they can be put: what people play by, and the fast engine is tested against.
/// Past `max_move_work` it throws `ScriptError`.
class Interpreter {
 public:
  explicit Interpreter(const Rulebook& rules) : rules_(rules), turns_(rules) {}

  /// Runs what the prelude asks for as a level loads. Unless the level is then `won` or lost, it is
  /// `playing`.
  Ending start(Position& position);
  /// In place of `start`, for a level that has been started before.
  void resume(const Position& start);

  /// One key, and every `again` turn that follows. `frames` gets the position after each turn that changes
  /// it.
  Ending press(Position& position, Way key, std::vector<Position>* frames = nullptr);

  /// For each of `Script::rule_lines`, whether it matched in the last `start` or `press`.
  [[nodiscard]] const std::vector<bool>& matched() const { return turns_.matched; }
  /// Where the last `start` or `press` set a checkpoint, if it did.
  [[nodiscard]] const std::optional<Position>& checkpoint() const { return checkpoint_; }

 private:
  void begin_move();
  Ending run_start_rules(Position& position);
  Ending run_again(Position& position, int line, std::vector<Position>* frames);
  [[nodiscard]] bool player_stayed(const Position& before, const Position& after) const;
  [[nodiscard]] bool differ(const Position& one, const Position& other) const;

  const Rulebook& rules_;
  TurnPlayer turns_;
  std::optional<Position> checkpoint_;
  /// The win conditions are checked after a restart too, so it wins a level that starts by meeting them.
  Ending::Kind restart_ = Ending::Kind::restarted;
};

}  // namespace levelsmith::puzzlescript
