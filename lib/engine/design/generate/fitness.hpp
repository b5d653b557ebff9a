#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/design/generate/meter.hpp"
#include "engine/design/generate/plan.hpp"
#include "engine/game/designer.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::generation {

/// A solvable board, scored.
struct Candidate {
  Board board;
  Score score;
  /// Higher is better. It slopes toward the target, so a board that misses still shows the way.
  double fitness = 0;
  /// The first way in which it misses.
  std::optional<Reason> fault;
  /// The tags whose trials it has passed.
  std::vector<std::string_view> tools;
  /// The states that it took to find its length. An edit that leaves them as many has seldom changed the
  /// play.
  std::uint64_t searched = 0;
  /// Those that are not scenery.
  int pieces = 0;
};

/// What a board must meet to be worth scoring.
struct Screen {
  /// The target's budget holds too.
  std::uint64_t most_states = UINT64_MAX;
  /// No piece may plainly be no tool. The searches for that lack the piece, so they are far smaller than the
  /// board's.
  bool needs_tools = false;
  /// First moves the goal farthest, where the game can do that.
  bool stretches = false;
  Range<int> length;
  /// A board that seems to play as this one is passed over, unless it is tidier.
  const Candidate* parent = nullptr;
};

/// Of a search that found no solution.
inline Reason failure_of(Status status) {
  return status == Status::unsolvable ? Reason::unsolvable : Reason::over_budget;
}

/// What one unit of work looks for.
struct Target {
  /// Draws where in the wanted ranges it lies, so that a run covers them rather than hugging an end.
  Target(const Plan& plan, const Lane& wanted, Random& random);

  /// Whether its boards start as copies of the game's own.
  [[nodiscard]] bool follows_a_model() const { return spec.model && !spec.start_is_level; }

  const Lane& lane;
  double difficulty;
  /// 0 when any length will do.
  int length = 0;
  /// The recipe's, or else perhaps one of the plan's themes.
  std::vector<std::string> tags;
  /// Whether any of the themes will do, but one must be needed.
  bool needs_a_theme = false;
  BoardSpec spec;
  /// Of one search.
  Budget budget;
  /// The search keeps to boards of about this size for as long as they lead on, as its time goes on their
  /// states.
  std::uint64_t cheap_states = 0;
};

/// Weighs candidates against a target, cheapest test first, and charges the meter for it.
class Fitness {
 public:
  Fitness(const Plan& plan, const Target& target, Rater& rater, Meter& meter)
      : plan_(plan), target_(target), designer_(plan.game().designer()), rater_(rater), meter_(meter) {}

  /// Finds only the length.
  Answer solve(const Board& board, std::uint64_t most_states = UINT64_MAX);
  /// The same, with the goal moved farthest where the game can do that.
  Answer stretch(Board& board, std::uint64_t most_states = UINT64_MAX);
  /// The graph lasts until the next scoring or exploring.
  const StateGraph& explore(const Board& board, std::uint64_t most_states);
  /// Takes the padding off a board whose length took so many states to find, if what is left fits the spec.
  /// Returns how much is still on it.
  int strip_padding(Board& board, int length, std::uint64_t searched);
  /// Fills in all but the board. False if it has no score or fails the screen; any reason is then its fault.
  bool score(Candidate& candidate, const Screen& screen = {});
  /// Adds the costly tests, of tags, padding and edges, to the candidate that was scored last. One that
  /// follows a model loses its padding.
  void examine(Candidate& candidate);
  /// Whether any amount of room around the board leaves its length and band as they are.
  bool is_open(const Candidate& candidate);

  [[nodiscard]] bool has_a_theme() const { return target_.needs_a_theme || tags() != plan_.recipe.tags; }
  [[nodiscard]] const std::vector<std::string>& tags() const { return target_.tags; }
  [[nodiscard]] bool follows_a_model() const { return target_.follows_a_model(); }
  [[nodiscard]] std::uint64_t cheap_states() const { return target_.cheap_states; }
  /// How far the score is below the aim; negative above it.
  [[nodiscard]] double shortfall(const Candidate& candidate) const {
    return target_.difficulty - candidate.score.unrounded;
  }

 private:
  static void penalise(Candidate& candidate, Reason reason, double amount);
  [[nodiscard]] double merit(const Candidate& candidate) const;
  [[nodiscard]] Budget budget_for(std::uint64_t most_states) const;
  bool passes(Candidate& candidate, const Screen& screen);
  Score score_of(const Board& board, std::uint64_t most_states = UINT64_MAX);
  bool has_tag(const Candidate& candidate, std::string_view tag);
  std::optional<bool> try_tool(Candidate& candidate, const Mechanic& tool, int length,
                               std::uint64_t most_states);
  void examine_padding_of_items(Candidate& candidate);
  void examine_interest(Candidate& candidate);
  void examine_tools(Candidate& candidate, std::uint64_t most_states);
  void examine_edges(Candidate& candidate, std::uint64_t most_states);
  int missing_hazards(const Board& board);

  const Plan& plan_;
  const Target& target_;
  const Designer& designer_;
  Rater& rater_;
  Meter& meter_;
};

}  // namespace levelsmith::generation
