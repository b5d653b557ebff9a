#include "engine/rating/planner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "engine/rating/logarithm.hpp"

namespace levelsmith {
namespace {

constexpr std::uint32_t unreached_cost = ~0U;
constexpr int most_moves_from_a_state = 32;

/// How much a rival move tempts, where the move that is made counts `even`.
namespace lure {
constexpr int faint = 1;
constexpr int even = 4;
constexpr int strong = 16;
}  // namespace lure

/// A rival that wastes no more moves than this is as good as the move made.
constexpr std::uint32_t harmless_waste = 2;

/// More than any one move costs, so that costs can be ranked round a circle.
constexpr std::uint32_t cost_circle = 512;

struct Option {
  std::uint32_t state;
  std::uint32_t look;
  std::uint32_t moves_to_win;
  int move;
};

int lure_of_trap(std::uint32_t trap_look, std::uint32_t chosen_look) {
  return lure::faint + (trap_look <= chosen_look ? lure::even - lure::faint : 0) +
         (trap_look < chosen_look ? lure::strong - lure::even : 0);
}

/// For a rival that can still win. Written without branches, which would be mispredicted.
int lure_of_detour(const Option& rival, const Option& chosen, bool is_defying) {
  const auto bit = [](bool condition) { return condition ? 1 : 0; };
  const int pulls = bit(rival.look < chosen.look) & bit(!is_defying);
  const int wastes = bit(rival.moves_to_win > chosen.moves_to_win + harmless_waste);
  return pulls * lure::even +
         (wastes & (pulls ^ 1) & (bit(rival.look == chosen.look) | bit(is_defying))) * lure::faint;
}

std::uint16_t plus_one_if(std::uint16_t count, bool condition) {
  return static_cast<std::uint16_t>(std::min(count + (condition ? 1 : 0), 0xffff));
}

/// Orders tallies by every field that is read later, so that it never matters which came first.
auto ease_of(const Planner::Tally& tally) {
  return std::tuple(tally.cost, !tally.is_defying, ~tally.moves, tally.traps, tally.counter_moves,
                    tally.switches);
}

}  // namespace

Evidence Planner::play(const StateGraph& graph, const GraphAnalysis& analysis, const Evaluator& evaluator,
                       std::span<const std::uint32_t> looks, int look_ahead) {
  graph_ = &graph;
  analysis_ = &analysis;
  evaluator_ = &evaluator;
  has_switches_ = evaluator.has_switches();
  lifespans_.assign(graph.state_count, {});
  looks_.resize(graph.state_count);
  spare_.resize(graph.state_count);
  first_key_ = graph.key_of(0);
  std::ranges::copy(looks, looks_.data());
  worst_look_ = 0;
  for (const std::uint32_t look : looks_) worst_look_ = std::max(worst_look_, look + 1);
  for (int moves = 0; moves < look_ahead; ++moves) look_one_move_further();
  const Tally route = find_easiest_route();
  return {analysis.metrics().branching(),
          route.bits() > 0 ? count_wasted_tries() : 0,
          route.bits(),
          1.0 * route.counter_moves,
          1.0 * route.traps,
          1.0 * route.switches};
}

void Planner::look_one_move_further() {
  const std::uint32_t* const looks = looks_.data();
  const std::uint32_t* const edges = graph_->edges.data();
  const std::uint32_t* const first_edge = graph_->first_edge.data();
  const MoveSets* const moves = graph_->moves.data();
  std::uint32_t* const further = spare_.data();
  const std::uint32_t expanded = graph_->expanded();
  const std::uint32_t worst = worst_look_;
  const auto edge_count = static_cast<std::uint32_t>(graph_->edges.size());
  for (std::uint32_t state = 0; state < expanded; ++state) {
    const std::uint32_t first = first_edge[state];
    const std::uint32_t end = first_edge[state + 1];
    std::uint32_t best = moves[state].winning != 0 ? 0 : worst;
    // Reading a fixed number of edges, and ignoring those of other states, spares a mispredicted branch.
    constexpr std::uint32_t stride = 4;
    std::uint32_t edge = first;
    for (; edge + stride <= edge_count && (edge == first || edge < end); edge += stride) {
      for (std::uint32_t i = edge; i < edge + stride; ++i) {
        best = std::min(best, looks[edges[i]] | -static_cast<std::uint32_t>(i >= end));
      }
    }
    for (; edge < end; ++edge) best = std::min(best, looks[edges[edge]]);
    further[state] = best;
  }
  std::copy(looks + expanded, looks + graph_->state_count, further + expanded);
  std::swap(looks_, spare_);
}

bool Planner::search_lifespan(std::uint32_t dead_state, int moves) {
  if (moves > lifespans_[dead_state].at_most) return false;
  for (const std::uint32_t next : graph_->successors(dead_state)) {
    if (!lasts(next, moves - 1)) continue;
    lifespans_[dead_state].at_least = static_cast<std::uint8_t>(moves);
    return true;
  }
  lifespans_[dead_state].at_most = static_cast<std::uint8_t>(moves - 1);
  return false;
}

Planner::Tally Planner::find_easiest_route() {
  tallies_.assign(graph_->state_count, {.cost = unreached_cost});
  tallies_[0] = {.onward = ~0U};
  queue_.reset(cost_circle);
  queue_.push(0, 0);
  Tally best{.cost = unreached_cost};
  for (std::uint32_t cost = 0; cost < best.cost && !queue_.empty();) {
    const std::uint32_t rank = queue_.next_rank(cost % cost_circle);
    cost += (rank - cost) % cost_circle;
    queue_.take(rank, [&](std::uint32_t state) {
      if (tallies_[state].cost != cost) return;
      const std::uint32_t winning = graph_->moves[state].winning;
      if (winning == 0) {
        return extend_routes(state,
                             [&](int move, std::uint32_t to, Tally tally) { offer(state, move, to, tally); });
      }
      Tally won = tallies_[state];
      const std::uint16_t switches = plus_one_if(won.switches, (won.onward & winning) == 0);
      won.cost += 1 + cost_per_switch * (switches - won.switches);
      won.switches = switches;
      ++won.moves;
      won.is_defying = false;
      if (ease_of(won) < ease_of(best)) best = won;
    });
  }
  return best;
}

template <class Take>
void Planner::extend_routes(std::uint32_t state, const Take& take) {
  static constexpr auto cost_of_lures = [] {
    std::array<std::uint16_t, most_moves_from_a_state * lure::strong> costs{};
    for (std::size_t lures = 0; lures < costs.size(); ++lures) {
      const double odds = 1 + static_cast<double>(lures) / lure::even;
      costs[lures] = static_cast<std::uint16_t>(1 + cost_per_bit * portable_log2(odds));
    }
    return costs;
  }();

  std::array<Option, most_moves_from_a_state> options;
  std::array<std::uint32_t, most_moves_from_a_state> trap_looks;
  int option_count = 0;
  int trap_count = 0;
  std::uint32_t best_look = worst_look_;
  std::uint32_t moves = graph_->moves[state].playing;
  for (const std::uint32_t next : graph_->successors(state)) {
    const Option option{next, looks_[next], analysis_->moves_to_win(next), std::countr_zero(moves)};
    moves &= moves - 1;
    if (option.moves_to_win != GraphAnalysis::dead) {
      options[option_count++] = option;
    } else if (lasts(next, trap_depth)) {
      trap_looks[trap_count++] = option.look;
    } else {
      continue;
    }
    best_look = std::min(best_look, option.look);
  }

  const Tally here = tallies_[state];
  for (int i = 0; i < option_count; ++i) {
    const Option& chosen = options[i];
    if (tallies_[chosen.state].cost <= here.cost || chosen.moves_to_win == GraphAnalysis::unknown) continue;
    int lures = 0;
    for (int rival = 0; rival < option_count; ++rival) {
      lures += lure_of_detour(options[rival], chosen, here.is_defying);
    }
    for (int trap = 0; trap < trap_count; ++trap) lures += lure_of_trap(trap_looks[trap], chosen.look);
    const std::uint16_t switches = plus_one_if(here.switches, ((here.onward >> chosen.move) & 1) == 0);
    const std::uint32_t cost =
        here.cost + cost_of_lures[lures] + cost_per_switch * (switches - here.switches);
    if (cost > tallies_[chosen.state].cost) continue;
    const bool defies = best_look < chosen.look;
    take(chosen.move, chosen.state,
         Tally{.cost = cost,
               .moves = here.moves + 1,
               .traps = plus_one_if(here.traps, trap_count > 0),
               .counter_moves = plus_one_if(here.counter_moves, defies && !here.is_defying),
               .switches = switches,
               .is_defying = defies});
  }
}

/// Keeps the easiest tally that reaches a state. Equals pool their onward moves.
inline void Planner::offer(std::uint32_t from, int move, std::uint32_t to, Tally tally) {
  Tally& known = tallies_[to];
  if (tally.cost < known.cost) {
    queue_.push(tally.cost % cost_circle, to);
  } else if (const auto order = ease_of(tally) <=> ease_of(known); order > 0) {
    return;
  } else if (order == 0) {
    tally.onward = known.onward;
  }
  tally.onward |= onward_moves(from, move, to);
  known = tally;
}

double Planner::count_wasted_tries() {
  tried_.assign(graph_->state_count, false);
  tried_[0] = true;
  queue_.reset(worst_look_ + 1);
  queue_.push(looks_[0], 0);
  double wasted_tries = 0;
  std::uint32_t record = ~0U;
  std::uint32_t lowest = looks_[0];
  // A look of 0 is a win in sight.
  for (std::uint32_t look = lowest; look != 0; look = lowest = queue_.next_rank(lowest)) {
    std::uint32_t wave = 0;
    queue_.take(look, [&](std::uint32_t state) {
      ++wave;
      if (state >= graph_->expanded()) return;
      for (const std::uint32_t next : graph_->successors(state)) {
        if (std::exchange(tried_[next], true) || (is_dead(next) && !lasts(next, trap_depth))) continue;
        queue_.push(looks_[next], next);
        lowest = std::min(lowest, looks_[next]);
      }
    });
    wasted_tries += look >= record ? std::sqrt(wave) : 0;
    record = std::min(record, look);
  }
  return wasted_tries;
}

}  // namespace levelsmith
