#include "engine/rating/walker.hpp"

#include <bit>

#include "engine/core/bits.hpp"

namespace levelsmith {

namespace {

/// For the player who may give up, and for the one who never does.
using Pair [[gnu::vector_size(16)]] = double;

constexpr double trap_weight = 0.5;
constexpr std::uint32_t first_setback = 3;
constexpr std::uint32_t cached_states = 50'000;
constexpr std::uint32_t look_ahead = 24;

/// By kind: a move nearer to a win that looks better, the same or worse; then the same for a setback. A
/// setback that looked better is a false lead, and one player in four gives up there.
constexpr std::array<Pair, 6> move_weights{{{2, 2}, {1, 1}, {0.5, 0.5}, {1.5, 2}, {1, 1}, {0.5, 0.5}}};

}  // namespace

inline std::uint32_t Walker::kind_of(std::uint32_t from, std::uint32_t to) const {
  const auto one_if = [](bool condition) { return condition ? 1U : 0U; };
  return one_if(level_.looks[to] >= level_.looks[from]) + one_if(level_.looks[to] > level_.looks[from]) +
         first_setback * one_if(level_.analysis->moves_to_win(to) >= level_.analysis->moves_to_win(from));
}

inline double Walker::weight_of_trap(std::uint32_t state) const {
  const bool is_plainly_lost = level_.analysis->moves_to_win(state) == GraphAnalysis::unknown
                                   ? level_.avoids_unknown
                                   : level_.sees_stuck_positions && level_.graph->moves[state].playing == 0;
  return is_plainly_lost ? 0 : trap_weight;
}

Walker::Choice Walker::choice(std::uint32_t from, std::uint32_t to) const {
  if (level_.analysis->moves_to_win(to) >= GraphAnalysis::unknown) return {weight_of_trap(to)};
  const std::uint32_t kind = kind_of(from, to);
  return {move_weights[kind][1], move_weights[kind][0] / move_weights[kind][1], kind >= first_setback};
}

double Walker::total_weight(std::uint32_t state, bool bears_setbacks) const {
  double total = weight_of_a_win * count_bits(level_.graph->moves[state].winning);
  for (const std::uint32_t next : level_.graph->successors(state)) {
    const Choice one = choice(state, next);
    total += one.weight * (one.is_setback && !bears_setbacks ? 1 - one.kept : 1);
  }
  return total;
}

/// A large graph is read all over. Each of these fetches needs the one before it to have arrived.
inline void Walker::prefetch(const std::uint32_t* next_states) const {
  const StateGraph& graph = *level_.graph;
  __builtin_prefetch(&graph.first_edge[next_states[look_ahead]]);
  __builtin_prefetch(&graph.moves[next_states[look_ahead]]);
  __builtin_prefetch(graph.successors(next_states[look_ahead / 2]).data());
  for (const std::uint32_t next : graph.successors(next_states[look_ahead / 4])) {
    __builtin_prefetch(&slots_[next]);
    __builtin_prefetch(&level_.looks[next]);
  }
}

// Sweep k gives the chances with k setbacks left to bear. It goes from the wins outward, so a move nearer to
// a win reads this sweep's chance, and a setback the last one's.
Walker::Chances Walker::walk(const Level& level) {
  level_ = level;
  const StateGraph& graph = *level.graph;
  const std::span<const std::uint32_t> live = level.analysis->live_states();
  rows_.resize(live.size());
  steps_.resize(graph.edges.size());
  // Slots are in the order of the sweeps, which then write in order and read near by. A last one stays zero.
  chances_.assign(2 * (live.size() + 1), {});
  slots_.assign(graph.state_count, static_cast<std::uint32_t>(2 * live.size()));
  for (std::uint32_t i = 0; i < live.size(); ++i) slots_[live[i]] = 2 * i;
  Step* const steps = steps_.data();
  std::array<double, 2>* const chances = chances_.data();

  const bool is_large = graph.state_count > cached_states;
  std::uint32_t end = 0;
  for (std::size_t i = 0; i < live.size(); ++i) {
    const std::uint32_t state = live[i];
    if (is_large && i + look_ahead < live.size()) prefetch(&live[i]);
    const double winning = weight_of_a_win * count_bits(graph.moves[state].winning);
    double total = winning;
    Pair ahead{winning, winning};
    Pair taken_back{};
    for (const std::uint32_t next : graph.successors(state)) {
      if (level.analysis->moves_to_win(next) >= GraphAnalysis::unknown) {
        total += weight_of_trap(next);
        continue;
      }
      const std::uint32_t kind = kind_of(state, next);
      const std::uint32_t setback = kind >= first_setback ? 1 : 0;
      const std::uint32_t slot = slots_[next] + setback;
      steps[end++] = {slot, kind};
      total += move_weights[kind][1];
      // A setback's slot is still zero.
      ahead += move_weights[kind] * std::bit_cast<Pair>(chances[slot]);
      taken_back += move_weights[kind] * static_cast<double>(setback);
    }
    rows_[i] = {end, static_cast<float>(winning), 1 / total};
    chances[2 * i] = std::bit_cast<std::array<double, 2>>(ahead / (total - taken_back));
  }
  for (std::uint32_t sweep = 1; sweep <= setbacks_borne; ++sweep) {
    std::uint32_t step = 0;
    std::uint32_t slot = sweep & 1;
    for (const Row& row : rows_) {
      Pair sum{row.winning, row.winning};
      for (; step < row.end; ++step) {
        __builtin_prefetch(&chances[steps[std::min(step + 2 * look_ahead, end - 1)].slot]);
        sum += move_weights[steps[step].kind] * std::bit_cast<Pair>(chances[steps[step].slot ^ (sweep & 1)]);
      }
      chances[slot] = std::bit_cast<std::array<double, 2>>(sum * row.per_weight);
      slot += 2;
    }
  }
  const auto [of_winning, of_missing_the_traps] = chances[slots_[0] + (setbacks_borne & 1)];
  return {of_winning, of_missing_the_traps};
}

}  // namespace levelsmith
