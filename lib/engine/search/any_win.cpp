#include "engine/search/any_win.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/game/playthrough.hpp"
#include "engine/search/any/neighbourhood.hpp"
#include "engine/search/any/portfolio.hpp"

namespace levelsmith {
namespace {

void require_win(const Game& game, const Board& board, const Moves& moves) {
  const Replay played = replay(game, board, moves);
  if (!played.wins() || played.moves_tried != moves.size())
    throw std::logic_error("a search gave moves that do not win");
}

/// Looks for a shorter win near this one, and ever farther out while there is none. `patience` is how much it
/// may widen the search for no gain.
Moves shorten_nearby(const Game& game, const Board& board, Moves win, const Budget& budget,
                     std::uint64_t patience) try {
  const std::unique_ptr<AnyExpander> rules = game.expander(board);
  if (rules->is_too_wide) return win;
  KeyPath path = keys_along(game, board, win);
  std::uint64_t states = 16 * path.size();
  for (bool has_gained = true; has_gained;) {
    Neighbourhood near(*rules, path);
    const std::uint64_t most_states = patience * std::max<std::uint64_t>(states, 20'000);
    has_gained = false;
    for (bool can_grow = true; can_grow && !has_gained;) {
      can_grow = near.grow(states, budget) && states < most_states;
      KeyPath shortest = near.shortest_win();
      has_gained = !shortest.empty() && shortest.size() < path.size();
      if (has_gained) {
        path = std::move(shortest);
      } else {
        states *= 2;
      }
    }
  }
  if (path.size() == win.size()) return win;
  const std::unique_ptr<Playthrough> anew = game.play(board);
  Moves moves;
  for (std::size_t i = 1; i < path.size(); ++i) moves.push_back(anew->follow(path[i]));
  moves.push_back(anew->follow({}));
  return moves;
} catch (const std::bad_alloc&) {
  return win;
}

Moves shorten_with_patience(const Game& game, const Board& board, Moves win, const Budget& budget,
                            std::uint64_t patience) {
  if (budget.stopped()) return win;
  std::optional<Moves> own = game.shorten(board, win, budget);
  win = own ? std::move(*own) : shorten_nearby(game, board, std::move(win), budget, patience);
  require_win(game, board, win);
  return win;
}

}  // namespace

Moves given_win(const Level& level) {
  if (!level.given_solution) return {};
  const Replay played = replay(*level.game, level.board, *level.given_solution);
  const std::span<const Move> win =
      std::span(*level.given_solution).first(played.wins() ? played.moves_tried : 0);
  return {win.begin(), win.end()};
}

Answer with_win(Answer answer, Moves win, const SearchProgress& other) {
  if (!is_unsettled(answer.status)) return answer;
  const SearchProgress& own = answer.reached;
  SearchProgress reached{std::max({1, own.lower_bound, other.lower_bound}),
                         std::max(own.states, other.states), std::max(own.memory_bytes, other.memory_bytes),
                         std::max(own.disk_bytes, other.disk_bytes)};
  if (win.empty() || (!answer.moves.empty() && answer.moves.size() <= win.size()))
    win = std::move(answer.moves);
  const int length = static_cast<int>(win.size());
  if (length == 0) return {.status = Status::over_budget, .reached = reached};
  if (length > reached.lower_bound) return found_answer(std::move(win), reached);
  reached.lower_bound = length;
  return {Status::solved, length, std::move(win), reached};
}

Answer find_any_win(const Game& game, const Board& board, const Budget& budget, Moves known) {
  if (!known.empty()) return with_win({.status = Status::over_budget}, std::move(known));
  std::optional<Answer> own = game.find_win(board, budget);
  Answer answer = own ? std::move(*own) : search_portfolio(game, board, budget);
  if (!answer.moves.empty()) require_win(game, board, answer.moves);
  return with_win(std::move(answer), {});
}

Moves shorten_win(const Game& game, const Board& board, Moves win, const Budget& budget) {
  return shorten_with_patience(game, board, std::move(win), budget, 16);
}

Answer best_answer(Solver& solver, const Game& game, const Board& board, const Budget& budget, Want want,
                   Moves known) {
  if (budget.is_first_try) return with_win(solver.solve(game, board, budget, want), std::move(known));
  // The exact search cannot be resumed. It goes first, with enough time that most levels pay for nothing
  // else.
  Answer best = with_win(solver.solve(game, board, budget.with_time_share(0.25), want), std::move(known));
  if (best.status == Status::over_budget && !budget.stopped())
    best = with_win(find_any_win(game, board, budget), {}, best.reached);
  if (best.status == Status::solvable)
    best = with_win(best, shorten_win(game, board, best.moves, budget.with_time_share(0.4)));
  if (!is_unsettled(best.status) || !budget.is_timed() || budget.stopped()) return best;

  Budget pruned = budget;
  pruned.known_length = best.upper_bound;
  Answer exact = solver.solve(game, board, pruned, Want::moves);
  if (exact.status == Status::solved && exact.moves.empty()) exact.moves = best.moves;
  best = with_win(std::move(exact), std::move(best.moves), best.reached);
  if (best.status != Status::solvable) return best;
  return with_win(best, shorten_with_patience(game, board, best.moves, budget, 1 << 16));
}

Answer shortest_answer(Solver& solver, const Level& level, const Budget& budget, Want want) {
  if (budget.is_timed()) return best_answer(solver, *level.game, level.board, budget, want, given_win(level));
  Answer answer = solver.solve(*level.game, level.board, budget, want);
  return answer.status == Status::over_budget ? with_win(std::move(answer), given_win(level)) : answer;
}

std::optional<Answer> fewest_decisions(const Game& game, const Board& board, const Budget& budget) {
  std::optional<Answer> answer = game.solve_decisions(board, budget);
  if (answer && !answer->moves.empty()) require_win(game, board, answer->moves);
  return answer;
}

}  // namespace levelsmith
