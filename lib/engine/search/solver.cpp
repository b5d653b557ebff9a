#include "engine/search/solver.hpp"

#include <typeinfo>

#include "engine/core/error.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/explorer.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/search/shortest_search.hpp"

namespace levelsmith {
/// Holds the buffers that were last asked for, whatever their type: a solver's memory is that of one search.
class LatestBuffers {
 public:
  template <class Kind>
  Kind& get() {
    if (kind_ != &typeid(Kind)) {
      buffers_ = std::make_shared<Kind>();
      kind_ = &typeid(Kind);
    }
    return *static_cast<Kind*>(buffers_.get());
  }

 private:
  const std::type_info* kind_ = nullptr;
  std::shared_ptr<void> buffers_;
};

namespace {

template <int KeyWords>
[[gnu::noinline]] Answer solve_level(const Game& game, const Board& board, const Expander<KeyWords>& level,
                                     const Budget& budget, Want want, std::uint32_t widest_layer,
                                     LatestBuffers& buffers) {
  SearchResult<KeyWords> result{.reached = {1}};
  try {
    result = buffers.get<ShortestSearch<KeyWords>>().run(
        level, [&] { return game.heuristic(board); }, budget, want == Want::moves, widest_layer);
  } catch (const InputError&) {
    // A move was too much work for the rules, which their inspector reports.
    return {.status = Status::over_budget, .reached = result.reached};
  }
  if (result.status == Status::unsolvable && budget.known_length > 0) {
    result.status = Status::solved;
    result.reached.lower_bound = budget.known_length;
  }
  Answer answer{.status = result.status, .reached = result.reached};
  if (result.status == Status::solved) answer.length = result.reached.lower_bound;
  if (result.path_backward.empty()) return answer;
  const auto playthrough = game.play(board);
  for (auto state = result.path_backward.rbegin() + 1; state != result.path_backward.rend(); ++state) {
    answer.moves.push_back(playthrough->follow(state->words));
  }
  answer.moves.push_back(playthrough->follow({}));
  return answer;
}

template <int KeyWords>
[[gnu::noinline]] void explore_level(const Expander<KeyWords>& level, const Budget& budget, StateGraph& graph,
                                     LatestBuffers& buffers) {
  buffers.get<Explorer<KeyWords>>().explore(level, budget, graph);
}

}  // namespace

struct Solver::Buffers {
  LatestBuffers solving;
  LatestBuffers exploring;
  StateGraph graph;
  GraphAnalysis analysis;
};

Solver::Solver(std::uint32_t widest_layer)
    : buffers_(std::make_unique<Buffers>()), widest_layer_(widest_layer) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Answer Solver::solve(const Game& game, const Board& board, const Budget& budget, Want want) {
  if (std::optional<Answer> own = game.solve(board, budget, want)) return std::move(*own);
  Answer answer = with_key_width(*game.expander(board), [&](const auto& level) {
    return solve_level(game, board, level, budget, want, widest_layer_, buffers_->solving);
  });
  if (answer.moves.empty()) return answer;
  // A game's own search picks the solution, also where it could not be sure to keep to the budget.
  if (std::optional<Answer> own = game.solve(board, {}, want)) answer.moves = std::move(own->moves);
  return answer;
}

const StateGraph& Solver::explore(const AnyExpander& expander, const Budget& budget) {
  with_key_width(expander, [&](const auto& level) {
    explore_level(level, budget, buffers_->graph, buffers_->exploring);
  });
  return buffers_->graph;
}

const StateGraph& Solver::explore(const Game& game, const Board& board, const Budget& budget) {
  return explore(*game.expander(board), budget);
}

bool Solver::is_small(const StateGraph& graph, int length) const {
  const std::size_t bytes_per_state =
      graph.key_of(0).size_bytes() + StateTable<1>::bytes_per_state - sizeof(Bits<1>);
  for (int depth = 0; depth < length; ++depth) {
    if (graph.layer_starts[depth + 1] - graph.layer_starts[depth] > widest_layer_) return false;
  }
  return graph.layer_starts[length] <= small_search_bytes / bytes_per_state;
}

Metrics Solver::measure(const Game& game, const Board& board, const Budget& budget) {
  buffers_->analysis.analyse(explore(game, board, budget));
  return buffers_->analysis.metrics();
}

}  // namespace levelsmith
