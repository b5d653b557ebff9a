#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/core/board.hpp"
#include "games/puzzlescript/fast/program.hpp"
#include "games/puzzlescript/plain/interpreter.hpp"

namespace levelsmith::puzzlescript {

/// A position, and the move that led there.
struct Visit {
  Position position;
  Ending ending;
  /// Whether its stage remembers it.
  bool is_kept = false;
};

/// A board that has been loaded. The parts of the game that work on one board share it, from any thread.
class Stage {
 public:
  Stage(const Rulebook& rules, Board written, Position position, bool is_started);

  /// Is built when it is first needed.
  [[nodiscard]] const std::shared_ptr<const Program>& program() const;

  /// Explaining a level replays thousands of routes that start alike, so the first moves are remembered.
  [[nodiscard]] std::shared_ptr<const Visit> press(Interpreter& interpreter,
                                                   const std::shared_ptr<const Visit>& from, Way key) const;

  Board board;
  std::shared_ptr<const Visit> start;
  /// For each of `Script::rule_lines`.
  std::vector<bool> matched_at_start;

 private:
  const Rulebook& rules_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Program> program_;
  mutable std::map<std::pair<const Visit*, Way>, std::shared_ptr<const Visit>> visits_;
};

}  // namespace levelsmith::puzzlescript
