#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/graph/move_sets.hpp"
#include "games/puzzlescript/fast/program.hpp"

namespace levelsmith::puzzlescript {

/// The states that fill the lanes, with all their moves.
constexpr int states_at_once(bool has_action) {
  return has_action ? 51 : 64;
}

/// What was met on the way, in all the moves that were tried.
struct Sightings {
  /// For each of `Script::rule_lines`.
  std::vector<bool> matched;
  bool has_endless_move = false;
  /// Why a move could not be played to its end, which cut the search short.
  std::optional<Mistake> refusal;
  /// A count of the engine's small steps, which goes with the time that they took.
  std::uint64_t effort = 0;
};

/// The working memory in which one thread runs a program. After it has thrown it is of no more use.
class Machine {
 public:
  virtual ~Machine() = default;

  /// As `Expander::expand`, for keys of `key_words` words.  Returns the successors.
  virtual std::size_t expand(const std::uint64_t* states, std::size_t count, std::size_t key_words,
                             MoveSets* sets, std::uint64_t* successors) = 0;

  /// Hands over what it has met since it was last asked.
  virtual void add_to(Sightings& sightings) = 0;
};

std::unique_ptr<Machine> make_machine(const Program& program);

}  // namespace levelsmith::puzzlescript
