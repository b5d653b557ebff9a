#include "engine/design/validate/shortcut.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"

namespace levelsmith {

namespace {

/// Tracing solves the level again about log2(length) times.
constexpr std::uint64_t most_traced_states = 1'000'000;

Board position_after(const Level& level, std::span<const Move> moves) {
  const auto playthrough = level.game->play(level.board);
  for (const Move move : moves) playthrough->play(move);
  return playthrough->position();
}

std::size_t common_moves(std::span<const Move> a, std::span<const Move> b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

/// Once the author has left every shortest route there is no way back to one, so bisection finds the move.
void follow_author(Solver& solver, const Level& level, std::span<const Move> authors, const Budget& budget,
                   Shortcut& shortcut) {
  const std::size_t length = shortcut.moves.size();
  const Budget limited = budget.within(2 * most_traced_states, budget.max_memory);
  for (std::size_t too_far = length; shortcut.shared_moves + 1 < too_far;) {
    const auto start = authors.first((shortcut.shared_moves + too_far) / 2);
    const Answer rest = solver.solve(*level.game, position_after(level, start), limited);
    shortcut.was_cut_short |= rest.status == Status::over_budget;
    if (rest.status != Status::solved || start.size() + rest.moves.size() > length) {
      too_far = start.size();
      continue;
    }
    std::ranges::copy(rest.moves, std::ranges::copy(start, shortcut.moves.begin()).out);
    shortcut.shared_moves = common_moves(shortcut.moves, authors);
  }
}

bool wins_without(const Level& level, const Element& element, std::span<const Move> moves) {
  return replay(*level.game, level.game->inspector().without(level.board, element), moves).wins();
}

/// Every actor has to finish, so the most that a route can do without is one's help.
bool others_win_without(const Level& level, const Element& actor, std::span<const Move> moves) {
  Moves of_others;
  std::ranges::copy_if(moves, std::back_inserter(of_others),
                       [&](Move move) { return move.actor != actor.id; });
  return wins_without(level, actor, of_others);
}

}  // namespace

Shortcut trace_shortcut(Solver& solver, const Level& level, const Answer& answer,
                        std::span<const Move> authors, const Budget& budget) {
  Shortcut shortcut{answer.moves, common_moves(answer.moves, authors)};
  if (answer.reached.states <= most_traced_states) follow_author(solver, level, authors, budget, shortcut);
  const Board parting = position_after(level, authors.first(shortcut.shared_moves));
  for (const Element& actor : level.game->inspector().actors(parting)) {
    if (actor.id == shortcut.moves[shortcut.shared_moves].actor) shortcut.parting_cell = actor.cells.front();
  }
  return shortcut;
}

std::string describe_spared_aids(const Level& level, std::span<const Move> shortcut,
                                 std::span<const Move> authors) {
  const Inspector& inspector = level.game->inspector();
  std::vector<std::string> spared;
  for (const Element& element : inspector.elements(level.board)) {
    if (!element.is_aid || !wins_without(level, element, shortcut)) continue;
    spared.push_back(fmt::format("the {} at {}", element.kind, describe(element.cells.front())));
  }
  const std::vector<Element> actors = inspector.actors(level.board);
  for (const Element& actor : actors) {
    if (actors.size() == 1 || !others_win_without(level, actor, shortcut)) continue;
    if (others_win_without(level, actor, authors)) continue;
    spared.push_back(fmt::format("help from the {} at {}", actor.kind, describe(actor.cells.front())));
  }
  return spared.empty() ? "" : fmt::format("; the shortcut does without {}", fmt::join(spared, ", and "));
}

}  // namespace levelsmith
