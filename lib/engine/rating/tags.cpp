#include "engine/rating/tags.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "engine/game/playthrough.hpp"
#include "engine/rating/level_analysis.hpp"

namespace levelsmith {
namespace {

/// Those of the events that every winning move from a state involves; all of them, if there is no such move.
Events events_in_every_win(LevelAnalysis& level, std::uint32_t state, Events events) {
  for (std::uint32_t moves = level.graph->moves[state].winning; moves != 0; moves &= moves - 1) {
    events &= level.evaluator->events(level.graph->key_of(state), std::countr_zero(moves));
  }
  return events;
}

/// Those of the events that no solution does without, of whatever length.
Events unavoidable_events(LevelAnalysis& level, std::span<const std::uint32_t> shortest, Events events) {
  const StateGraph& graph = *level.graph;
  // For each state, the events that some way there does without. Stepping along a shortest solution first
  // rules out most of what can be ruled out.
  std::vector<Events> avoided(graph.state_count);
  avoided[0] = events;
  std::vector<std::uint32_t> waiting{0};
  std::size_t step = 0;
  while (!waiting.empty() && events != 0) {
    const std::uint32_t state = waiting.back();
    waiting.pop_back();
    const Events open = avoided[state] & events;
    if (open == 0) continue;
    // Beyond the explored part, anything may lead to a win.
    events &= ~open | (state < graph.expanded() ? events_in_every_win(level, state, open) : 0);
    if (state >= graph.expanded()) continue;

    const std::size_t first_new = waiting.size();
    const StateKey key = graph.key_of(state);
    std::uint32_t moves = graph.moves[state].playing;
    for (const std::uint32_t next : graph.successors(state)) {
      const int move = std::countr_zero(std::exchange(moves, moves & (moves - 1)));
      Events fresh = open & ~avoided[next];
      if (fresh == 0 || level.analysis.moves_to_win(next) == GraphAnalysis::dead) continue;
      fresh &= ~level.evaluator->events(key, move);
      avoided[next] |= fresh;
      if (fresh != 0) waiting.push_back(next);
    }
    if (step + 1 < shortest.size() && state == shortest[step]) {
      const auto found = std::find(waiting.begin() + first_new, waiting.end(), shortest[++step]);
      if (found != waiting.end()) std::swap(*found, waiting.back());
    }
  }
  return events;
}

bool can_play_on(const StateGraph& graph, std::uint32_t state, int moves) {
  return moves == 0 || std::ranges::any_of(graph.successors(state), [&](std::uint32_t next) {
           return can_play_on(graph, next, moves - 1);
         });
}

bool has_a_trap(const LevelAnalysis& level) {
  constexpr int least_moves = 4;
  for (std::uint32_t state = 0; state < level.graph->expanded(); ++state) {
    if (level.analysis.moves_to_win(state) == GraphAnalysis::dead &&
        can_play_on(*level.graph, state, least_moves))
      return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> tags_of(Games games) {
  std::set<std::string> tags{"has-traps", "no-dead-ends", "unique-solution"};
  for (const Game* game : games) {
    for (const Mechanic& mechanic : game->about().mechanics) tags.emplace(mechanic.tag);
  }
  return {tags.begin(), tags.end()};
}

std::vector<std::string> prove_tags(const Game& game, const Board& board, LevelAnalysis& level,
                                    std::string_view wanted) {
  const auto is_wanted = [&](std::string_view tag) { return wanted.empty() || tag == wanted; };
  std::vector<std::string> tags;
  const auto add_if = [&](std::string_view tag, const auto& holds) {
    if (is_wanted(tag) && holds()) tags.emplace_back(tag);
  };
  Events events = 0;
  for (const Mechanic& mechanic : game.about().mechanics) {
    events |= is_wanted(mechanic.tag) ? mechanic.event : 0;
    if (mechanic.trial != nullptr) add_if(mechanic.tag, [&] { return level.try_without(mechanic) == true; });
  }
  if (level.graph != nullptr) {
    const std::vector<std::uint32_t> shortest = level.analysis.shortest_path(*level.graph);
    if (events != 0) events = unavoidable_events(level, shortest, events);
    for (const Mechanic& mechanic : game.about().mechanics) {
      add_if(mechanic.tag, [&] {
        return mechanic.proof != nullptr
                   ? mechanic.proof({*level.graph, level.analysis, *game.play(board), shortest, board})
                   : (events & mechanic.event) != 0;
      });
    }
    add_if("has-traps", [&] { return has_a_trap(level); });
    add_if("no-dead-ends", [&] { return level.counts().exact && level.counts().dead_states == 0; });
    add_if("unique-solution", [&] { return level.counts().optimal_solutions == 1; });
  }
  std::ranges::sort(tags);
  return tags;
}

}  // namespace levelsmith
