#include "engine/rating/tag_prover.hpp"

#include <algorithm>
#include <bit>
#include <boost/container/flat_map.hpp>
#include <utility>

#include "engine/rating/rater.hpp"
#include "engine/rating/revisits.hpp"

namespace levelsmith {
namespace {

constexpr Events feat_behind(Tag tag) {
  switch (tag) {
    case Tag::fruit_as_step:
      return feat::rest_on_fruit;
    case Tag::fruit_order:
      return feat::eat;
    case Tag::needs_fall:
      return feat::fall;
    case Tag::needs_portal:
      return feat::portal;
    case Tag::needs_push:
      return feat::push;
    case Tag::needs_revisit:
      return feat::revisit;
    case Tag::needs_teamwork:
      return feat::teamwork;
    default:
      return 0;
  }
}

/// Those of the events that every winning move from a state involves; all of them, if there is no such move.
Events feats_in_every_win(LevelAnalysis& study, std::uint32_t state, Events events) {
  for (std::uint32_t moves = study.graph->moves[state].winning; moves != 0; moves &= moves - 1) {
    events &= study.evaluator->events(study.graph->key_of(state), std::countr_zero(moves));
  }
  return events;
}

/// Those of the events that no solution does without, of whatever length.
Events unavoidable_feats(LevelAnalysis& study, const std::vector<std::uint32_t>& shortest, Events events) {
  const StateGraph& graph = *study.graph;
  // For each state, the events that some way there does without. Stepping along a shortest solution first
  // rules out most of what can be ruled out.
  std::vector<std::uint8_t> avoided(graph.state_count);
  avoided[0] = static_cast<std::uint8_t>(events);
  std::vector<std::uint32_t> waiting{0};
  std::size_t step = 0;
  while (!waiting.empty() && events != 0) {
    const std::uint32_t state = waiting.back();
    waiting.pop_back();
    const Events open = avoided[state] & events;
    if (open == 0) continue;
    // Beyond the explored part, anything may lead to a win.
    events &= ~open | (state < graph.expanded() ? feats_in_every_win(study, state, open) : 0);
    if (state >= graph.expanded()) continue;

    const std::size_t first_new = waiting.size();
    const StateKey key = graph.key_of(state);
    std::uint32_t moves = graph.moves[state].playing;
    for (const std::uint32_t next : graph.successors(state)) {
      const int move = std::countr_zero(std::exchange(moves, moves & (moves - 1)));
      Events fresh = open & ~Events{avoided[next]};
      if (fresh == 0 || study.analysis.moves_to_win(next) == GraphAnalysis::dead) continue;
      fresh &= ~study.evaluator->events(key, move);
      avoided[next] |= static_cast<std::uint8_t>(fresh);
      if (fresh != 0) waiting.push_back(next);
    }
    if (step + 1 < shortest.size() && state == shortest[step]) {
      const auto found = std::find(waiting.begin() + first_new, waiting.end(), shortest[++step]);
      if (found != waiting.end()) std::swap(*found, waiting.back());
    }
  }
  return events;
}

/// Whether some choice of fruit can be eaten first, after which no win is left however it was done.
bool fruit_order_matters(const LevelAnalysis& study, const Playthrough& playthrough) {
  const StateGraph& graph = *study.graph;
  if (!graph.is_complete() || study.metrics.dead_states == 0) return false;
  if (playthrough.view_of(graph.key_of(0)).items_left.count() < 2) return false;
  boost::container::flat_map<Bits<2>, bool> can_win_with;
  for (std::uint32_t state = 0; state < graph.state_count; ++state) {
    can_win_with[playthrough.view_of(graph.key_of(state)).items_left] |=
        study.analysis.moves_to_win(state) != GraphAnalysis::dead;
  }
  // The last fruit can be eaten in the winning move, which leaves no state to show for it.
  return std::ranges::any_of(can_win_with,
                             [](const auto& entry) { return entry.first.any() && !entry.second; });
}

bool has_a_trap(LevelAnalysis& study) {
  for (std::uint32_t state = 0; state < study.graph->expanded(); ++state) {
    if (study.player.is_trap(state)) return true;
  }
  return false;
}

}  // namespace

bool can_have_tag(const Game& game, Tag tag) {
  return (feat_behind(tag) & ~game.critic().traits.events) == 0;
}

TagSet prove_tags(const Game& game, LevelAnalysis& study, const Playthrough& playthrough,
                  const std::vector<std::uint32_t>& shortest, TagSet wanted) {
  Events asked = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i]) asked |= feat_behind(static_cast<Tag>(i));
  }
  asked &= game.critic().traits.events;
  const Events of_moves = asked & ~(feat::eat | feat::revisit);
  Events needed = of_moves != 0 ? unavoidable_feats(study, shortest, of_moves) : 0;
  if ((asked & feat::eat) != 0 && fruit_order_matters(study, playthrough)) needed |= feat::eat;
  if ((asked & feat::revisit) != 0 && needs_revisit(*study.graph, study.analysis, playthrough, shortest)) {
    needed |= feat::revisit;
  }

  const auto holds = [&](Tag tag) {
    if (tag == Tag::has_traps) return has_a_trap(study);
    if (tag == Tag::no_dead_ends) return study.metrics.exact && study.metrics.dead_states == 0;
    if (tag == Tag::unique_solution) return study.metrics.optimal_solutions == 1;
    return (needed & feat_behind(tag)) != 0;
  };
  TagSet proved;
  for (std::size_t i = 0; i < wanted.size(); ++i) proved[i] = wanted[i] && holds(static_cast<Tag>(i));
  return proved;
}

}  // namespace levelsmith
