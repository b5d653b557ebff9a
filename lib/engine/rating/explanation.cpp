#include "engine/rating/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/game/inspector.hpp"
#include "engine/rating/likeliest_win.hpp"

namespace levelsmith {

namespace {

constexpr std::size_t most_shown = 4;

using States = std::vector<std::uint32_t>;

/// Marks the unmarked states that can be reached from one, until there are `most`, and returns them. `depth`
/// gets the moves to the last.
States mark_reachable(const StateGraph& graph, std::uint32_t from, std::vector<bool>& marks, std::size_t most,
                      int& depth) {
  States found{from};
  std::vector<int> depths{0};
  marks[from] = true;
  for (std::size_t i = 0; i < found.size() && found.size() < most; ++i) {
    if (found[i] >= graph.expanded()) continue;
    for (const std::uint32_t next : graph.successors(found[i])) {
      if (marks[next]) continue;
      marks[next] = true;
      found.push_back(next);
      depths.push_back(depths[i] + 1);
    }
  }
  depth = depths.back();
  return found;
}

class Explainer {
 public:
  Explainer(const Game& game, const Board& board, const LevelAnalysis& level, Explanation& told)
      : game_(game), board_(board), level_(level), graph_(*level.graph), told_(told) {}

  void run() {
    const States route = path_to(find_likeliest_ways(level_, parents_, false));
    count_losses();
    describe_route(route);
    list_traps(route);
    list_mistakes();
  }

 private:
  /// A move that ends some plays, and their share.
  struct Loss {
    std::uint32_t from;
    std::uint32_t to;
    double share;
  };

  [[nodiscard]] bool is_dead(std::uint32_t state) const {
    return level_.analysis.moves_to_win(state) == GraphAnalysis::dead;
  }

  /// Follows the walker's sweeps backward, from the start outward.
  void count_losses() {
    const auto live = level_.analysis.live_states();
    std::vector<double> players(graph_.state_count);
    std::vector<double> set_back(graph_.state_count);
    losses_.assign(graph_.edges.size(), 0);
    players[0] = 1;
    for (int setbacks = Walker::setbacks_borne; setbacks >= 0; --setbacks, players.swap(set_back)) {
      for (std::size_t i = live.size(); i-- > 0;) {
        const std::uint32_t state = live[i];
        const double per_weight =
            std::exchange(players[state], 0) / level_.walker.total_weight(state, setbacks > 0);
        std::uint32_t edge = graph_.first_edge[state];
        for (const std::uint32_t next : graph_.successors(state)) {
          const Walker::Choice choice = level_.walker.choice(state, next);
          (choice.is_setback ? set_back : players)[next] += per_weight * choice.weight * choice.kept;
          losses_[edge++] += per_weight * choice.weight * (1 - choice.kept);
        }
      }
    }
    const double failed = std::max(1e-300, std::accumulate(losses_.begin(), losses_.end(), 0.0));
    for (std::size_t edge = 0; edge < losses_.size(); ++edge) {
      losses_[edge] /= failed;
      if (level_.analysis.moves_to_win(graph_.edges[edge]) >= GraphAnalysis::unknown)
        told_.trapped_share += losses_[edge];
    }
  }

  /// The moves out of these states that end plays, the commonest first.
  [[nodiscard]] std::vector<Loss> losses_from(std::span<const std::uint32_t> states) const {
    std::vector<Loss> found;
    for (const std::uint32_t state : states) {
      for (std::uint32_t edge = graph_.first_edge[state]; edge < graph_.first_edge[state + 1]; ++edge) {
        const bool is_known = level_.analysis.moves_to_win(graph_.edges[edge]) != GraphAnalysis::unknown;
        if (losses_[edge] > 0 && is_known) found.push_back({state, graph_.edges[edge], losses_[edge]});
      }
    }
    std::ranges::sort(found, {},
                      [](const Loss& loss) { return std::tuple(-loss.share, loss.from, loss.to); });
    return found;
  }

  [[nodiscard]] States path_to(std::uint32_t state) const {
    States path{state};
    while (path.back() != 0) path.push_back(parents_[path.back()]);
    std::ranges::reverse(path);
    return path;
  }

  [[nodiscard]] Mistake mistake_of(const Loss& loss) const {
    Mistake mistake{.share = loss.share,
                    .is_trap = is_dead(loss.to),
                    .is_tempting = level_.looks[loss.to] < level_.looks[loss.from]};
    States path = path_to(loss.from);
    path.push_back(loss.to);
    // Only play from the start tells which actor is which.
    const auto playthrough = game_.play(board_);
    for (std::size_t i = 1; i < path.size(); ++i)
      level_.evaluator->follow(*playthrough, graph_.key_of(path[i]), mistake.moves);
    return mistake;
  }

  /// Returns the states behind a trap.
  States measure(Mistake& mistake, const Loss& loss) const {
    if (!mistake.is_trap) {
      mistake.depth = static_cast<int>(1 + level_.analysis.moves_to_win(loss.to) -
                                       level_.analysis.moves_to_win(loss.from));
      return {};
    }
    std::vector<bool> marks(graph_.state_count);
    States behind = mark_reachable(graph_, loss.to, marks, Mistake::most_positions, mistake.depth);
    mistake.positions = std::min(static_cast<std::uint32_t>(behind.size()), Mistake::most_positions);
    return behind;
  }

  void describe_route(const States& route) {
    const auto playthrough = game_.play(board_);
    std::vector<std::size_t>& places = told_.key_steps;
    bool was_defying = false;
    for (std::size_t i = 0; i < route.size(); ++i) {
      const bool wins = i + 1 == route.size();
      level_.evaluator->follow(*playthrough, wins ? StateKey() : graph_.key_of(route[i + 1]), told_.route);
      told_.steps.resize(told_.route.size());
      places.push_back(told_.route.size() - 1);
      RouteStep& step = told_.steps.back();
      const double gain =
          (wins ? 1 : level_.walker.chance_from(route[i + 1])) / level_.walker.chance_from(route[i]);
      step.bits = std::isfinite(gain) && gain > 1 ? std::log2(gain) : 0;
      const bool defies = !wins && looks_like_a_step_back(level_, route[i], route[i + 1]);
      for (const std::uint32_t next : graph_.successors(route[i])) {
        if (level_.walker.choice(route[i], next).weight == 0) continue;
        step.is_beside_trap |= is_dead(next);
      }
      step.is_counter_move = !std::exchange(was_defying, defies) && defies;
    }

    // What can be reached from a later state can be from an earlier one, so one backward pass serves all.
    std::vector<bool> reachable(graph_.state_count);
    int depth = 0;
    for (std::size_t i = route.size(); i-- > 0;) {
      if (reachable[route[i]]) continue;
      told_.steps[places[i]].is_point_of_no_return = i + 1 < route.size();
      if (std::ranges::max(mark_reachable(graph_, route[i], reachable, SIZE_MAX, depth)) >= graph_.expanded())
        break;
    }

    constexpr double least_key_bits = 0.1;
    std::erase_if(places, [&](std::size_t step) { return told_.steps[step].bits < least_key_bits; });
    std::ranges::sort(places, {}, [&](std::size_t step) { return std::pair(-told_.steps[step].bits, step); });
    places.resize(std::min(places.size(), most_shown));
    std::ranges::sort(places);
  }

  void list_traps(const States& route) {
    // Many moves fall into the same trap, which is worth showing once.
    std::vector<bool> is_shown(graph_.state_count);
    for (const Loss& loss : losses_from(route)) {
      if (!is_dead(loss.to) || is_shown[loss.to] || told_.traps.size() == most_shown) continue;
      for (const std::uint32_t state : measure(told_.traps.emplace_back(mistake_of(loss)), loss))
        is_shown[state] = true;
    }
    std::ranges::sort(told_.traps, {},
                      [](const Mistake& trap) { return std::pair(trap.moves.size(), -trap.share); });
  }

  void list_mistakes() {
    // Placing a mistake on the board takes a replay.
    constexpr std::size_t most_work = 400'000;
    std::map<std::tuple<Cell, int, bool>, std::pair<Mistake, Loss>> kinds;
    told_.heat.assign(board_.tiles.size(), 0);
    std::size_t work = 0;
    for (const Loss& loss : losses_from(level_.analysis.live_states())) {
      if (work > most_work && kinds.size() >= most_shown) break;
      Mistake mistake = mistake_of(loss);
      work += mistake.moves.size() + board_.tiles.size() / 8;
      const Move last = mistake.moves.back();
      const Cell target = target_of(before_last_move(game_, board_, mistake.moves).second, last);
      if (board_.size.contains(target)) told_.heat[board_.size.index(target)] += loss.share;
      const auto [kind, is_new] = kinds.try_emplace({target, last.control, mistake.is_trap}, mistake, loss);
      if (!is_new) kind->second.first.share += loss.share;
      if (work > 10 * most_work) break;
    }
    while (!kinds.empty() && told_.mistakes.size() < most_shown) {
      const auto commonest =
          std::ranges::max_element(kinds, {}, [](const auto& kind) { return kind.second.first.share; });
      measure(told_.mistakes.emplace_back(commonest->second.first), commonest->second.second);
      kinds.erase(commonest);
    }
  }

  const Game& game_;
  const Board& board_;
  const LevelAnalysis& level_;
  const StateGraph& graph_;
  Explanation& told_;
  /// By state, the one before it on the likeliest way there.
  States parents_;
  /// By edge, the share of the failed plays that end with it.
  std::vector<double> losses_;
};

Explanation explain_rating(Rater& rater, const Game& game, const Board& board, Rating rating,
                           const Model& model) {
  Explanation told{.rating = std::move(rating)};
  LevelAnalysis& level = rater.analysis();
  told.counts_decisions = level.has_decisions;
  if (!level.difficulty) return told;
  const PerFactor& weights = model.weights(game);
  const double total = total_points(level.factors, weights);
  for (const Factor factor : model.factors()) {
    const double share = total > 0 ? level.factors[factor] * weights[factor] / total : 0;
    told.parts.push_back({factor, level.factors[factor], *told.rating.difficulty * share});
  }
  if (level.graph == nullptr) return told;
  // Formula 1 has not set the walker going.
  if (model.formula == 1) level.walk(*level.graph, level.analysis, *level.evaluator, level.answer.length);
  Explainer(game, board, level, told).run();
  return told;
}

}  // namespace

Explanation explain(Rater& rater, const Game& game, const Board& board, const Budget& budget,
                    const Model& model) {
  return explain_rating(rater, game, board, rater.rate(game, board, budget, model), model);
}

Explanation explain(Rater& rater, const Level& level, const Budget& budget, const Model& model, Moves known) {
  return explain_rating(rater, *level.game, level.board, rater.rate(level, budget, model, std::move(known)),
                        model);
}

}  // namespace levelsmith
