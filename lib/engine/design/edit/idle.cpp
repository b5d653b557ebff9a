#include "engine/design/edit/idle.hpp"

#include <algorithm>

#include "engine/graph/state_graph.hpp"

namespace levelsmith {

namespace {

Budget with_most_states(const Budget& budget, std::uint64_t states) {
  return budget.within(states, budget.max_memory);
}

std::optional<Play> play_with_length(Solver& solver, const Game& game, const Board& board,
                                     const Metrics& metrics, const Budget& budget) {
  if (metrics.optimal_solutions == 0) return Play{std::nullopt, metrics};
  const Answer answer = solver.solve(game, board, with_most_states(budget, budget.max_states), Want::length);
  return answer.status == Status::solved ? std::optional(Play{answer.length, metrics}) : std::nullopt;
}

/// Leaves out the elements that change how many states there are at some early depth, as most do.
void drop_plainly_active(Solver& solver, const Game& game, const Board& board, std::vector<Element>& elements,
                         const Budget& budget) {
  const StateGraph& graph = solver.explore(game, board, budget);
  const std::vector<std::uint32_t> expected = graph.layer_starts;
  const Budget as_far = with_most_states(budget, graph.state_count);
  std::erase_if(elements, [&](const Element& element) {
    const auto& found = solver.explore(game, game.inspector().without(board, element), as_far).layer_starts;
    return !std::equal(found.begin(), found.begin() + std::min(found.size(), expected.size()),
                       expected.begin());
  });
}

}  // namespace

std::optional<Play> measure_play(Solver& solver, const Game& game, const Board& board, const Budget& budget) {
  const Metrics metrics = solver.measure(game, board, budget);
  return metrics.exact ? play_with_length(solver, game, board, metrics, budget) : std::nullopt;
}

std::optional<bool> plays_as(Solver& solver, const Game& game, const Board& board, const Play& play,
                             const Budget& budget) {
  const Metrics metrics = solver.measure(game, board, with_most_states(budget, play.metrics.states));
  // A budget that covered `play` would have covered the same play again.
  if (!metrics.exact && (budget.stopped() || budget.max_states < play.metrics.states)) return std::nullopt;
  if (metrics != play.metrics) return false;
  const auto found = play_with_length(solver, game, board, metrics, budget);
  return found ? std::optional(*found == play) : std::nullopt;
}

std::uint64_t max_idle_states(const Board& board, std::size_t elements) {
  const std::uint64_t each = max_idle_work / (elements + 1);
  return each - std::min<std::uint64_t>(each, board.tiles.size());
}

std::optional<std::vector<Element>> find_idle(Solver& solver, const Game& game, const Board& board,
                                              const Budget& budget) {
  std::vector<Element> elements = game.inspector().elements(board);
  if (elements.empty()) return elements;
  const std::uint64_t most_states = max_idle_states(board, elements.size());
  if (most_states == 0) return std::nullopt;
  drop_plainly_active(solver, game, board, elements, with_most_states(budget, most_states / 100));
  if (elements.empty()) return elements;
  const auto play = measure_play(solver, game, board, with_most_states(budget, most_states));
  if (!play) return std::nullopt;

  std::vector<Element> idle;
  for (Element& element : elements) {
    const auto same = plays_as(solver, game, game.inspector().without(board, element), *play, budget);
    if (!same) return std::nullopt;
    if (*same) idle.push_back(std::move(element));
  }
  return idle;
}

}  // namespace levelsmith
