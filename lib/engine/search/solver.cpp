#include "engine/search/solver.hpp"

#include <typeinfo>

#include "engine/graph/explorer.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "engine/search/shortest_search.hpp"
#include "games/registry.hpp"

namespace levelsmith {
namespace {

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

template <int KeyWords>
[[gnu::noinline]] Answer solve_level(const Game& game, const Board& board, const Expander<KeyWords>& level,
                                     const Budget& budget, Want want, std::uint32_t widest_layer,
                                     LatestBuffers& buffers) {
  const auto result = buffers.get<ShortestSearch<KeyWords>>().run(
      level, [&] { return game.heuristic(board); }, budget, want == Want::moves, widest_layer);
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

/// The answer of a search that ran to its end; a length of 0 means that there is no way.
Answer proved_answer(int length, std::uint64_t states, Moves moves = {}) {
  return {.status = length > 0 ? Status::solved : Status::unsolvable,
          .length = length,
          .moves = std::move(moves),
          .reached = {.lower_bound = length, .states = states}};
}

template <class OwnSearch>
Answer solve_by_own_search(OwnSearch& search, const Board& board, Want want) {
  Moves moves;
  const std::optional<int> length = search.shortest(board, want == Want::moves ? &moves : nullptr);
  return proved_answer(length.value_or(0), 0, std::move(moves));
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
  return with_engines(game, [&]<class Engines>(Engines, const auto& exact_game) {
    if constexpr (requires { typename Engines::OwnSearch; }) {
      using OwnSearch = typename Engines::OwnSearch;
      const bool fits = OwnSearch::fits(board, budget.max_states, budget.max_memory);
      if (fits || want == Want::moves) {
        // The general search keeps to the budget, but the moves are the same search's at any budget.
        Answer counted = fits ? Answer{.status = Status::solved} : solve(game, board, budget, Want::length);
        if (counted.status != Status::solved) return counted;
        return solve_by_own_search(buffers_->solving.get<OwnSearch>(), board, want);
      }
    }
    if constexpr (requires { Engines::quick_length; }) {
      if (want == Want::length) {
        if (const auto found = Engines::quick_length(board, budget.max_states, budget.max_memory))
          return proved_answer(found->length, found->states);
      }
    }
    return Engines::with_expander(exact_game, board, [&](const auto& level) {
      return solve_level(game, board, level, budget, want, widest_layer_, buffers_->solving);
    });
  });
}

const StateGraph& Solver::explore(const Game& game, const Board& board, const Budget& budget) {
  with_engines(game, [&]<class Engines>(Engines, const auto& exact_game) {
    Engines::with_expander(exact_game, board, [&](const auto& level) {
      explore_level(level, budget, buffers_->graph, buffers_->exploring);
    });
  });
  return buffers_->graph;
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
