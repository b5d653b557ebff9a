#include "output/explanation/explained_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {
namespace {

Scene scene_at(const ExplainedLevel& explained, std::size_t step, Move move) {
  constexpr std::array<std::string_view, 4> ways{"up", "right", "down", "left"};
  const Level& level = explained.level;
  const auto playthrough = level.game->play(level.board);
  for (std::size_t i = 0; i < step; ++i) playthrough->play(explained.explanation.route[i]);
  Scene scene{.board = playthrough->position(), .direction = move.direction};
  const auto mover = std::ranges::find_if(scene.board.pieces, [&](const Piece& piece) {
    return piece.kind == PieceKind::actor && piece.id == move.actor;
  });
  scene.mover = mover != scene.board.pieces.end()
                    ? mover->cells.front()
                    : playthrough->view_of(playthrough->state_key()).heads.front();
  const bool has_company = level.board.count(PieceKind::actor) > 1;
  scene.heading =
      fmt::format("Move {}: {}{}", step + 1,
                  has_company ? level.game->notation().actor_name(level.board, move.actor) + " " : "",
                  ways[index_of(move.direction)]);
  return scene;
}

}  // namespace

std::string rating_summary(const Rating& rating) {
  const Answer& answer = rating.answer;
  std::string text;
  if (rating.difficulty) {
    text = fmt::format("{}{:.1f} {}{}, ", rating.is_estimate() ? "~" : "", *rating.difficulty,
                       name_of(band_of(*rating.difficulty)), rating.is_estimate() ? " (an estimate)" : "");
  }
  if (answer.status == Status::solved) return text + counted(answer.length, "move");
  if (answer.status != Status::over_budget) return std::string(name_of(answer.status));
  return text + fmt::format("over-budget, at least {}", counted(answer.reached.lower_bound, "move"));
}

std::string ExplainedLevel::finding(Factor factor) const {
  const Evidence& evidence = *explanation.evidence;
  const auto number_of = [](double count, std::string_view noun) {
    return count_text(std::llround(count), noun);
  };
  const bool is_guess = explanation.route.empty();
  if (factor == Factor::effort) {
    return fmt::format("{} tried in vain", number_of(evidence.effort(), "position"));
  }
  if (factor == Factor::length && explanation.rating.answer.status == Status::solved) {
    return fmt::format("{}, {} beyond a plain walk; branching {:.1f}", counted(evidence.length, "move"),
                       evidence.detour(), evidence.branching);
  }
  if (is_guess) return "guessed from the effort";
  switch (factor) {
    case Factor::decisions:
      if (evidence.depth() == 1) return fmt::format("{:.1f} bits to pick the right moves", evidence.bits);
      return fmt::format("{:.1f} bits; {:.1f} count, as wrong turns soon show", evidence.bits,
                         evidence.depth() * evidence.bits);
    case Factor::counter_moves:
      return number_of(evidence.counter_moves, "turn") + " away from the goal";
    case Factor::traps:
      return number_of(evidence.traps, "move") + " beside a trap";
    default:
      return number_of(evidence.switches, "move") + " that break off from the one before";
  }
}

std::string ExplainedLevel::route_summary() const {
  if (!explanation.evidence) return "No sequence of moves wins, so there is no difficulty to explain.";
  if (explanation.route.empty()) {
    return "The part explored holds no win. Raise --max-states or --max-memory to see the route.";
  }
  const std::size_t moves = explanation.route.size();
  const std::size_t extra = moves - explanation.rating.answer.length;
  if (extra == 0) return fmt::format("The easiest route is a shortest one, of {}.", counted(moves, "move"));
  return fmt::format("The easiest route takes {}, {} more than a shortest one.", counted(moves, "move"),
                     extra);
}

std::string ExplainedLevel::moves_text(const Moves& moves) const {
  return level.game->notation().write_moves(level.board, moves);
}

std::vector<Scene> ExplainedLevel::key_scenes() const {
  std::vector<Scene> scenes;
  for (const std::size_t index : explanation.key_steps) {
    const RouteStep& step = explanation.steps[index];
    Scene& scene = scenes.emplace_back(scene_at(*this, index, explanation.route[index]));
    scene.heading += fmt::format(" ({:.1f} bits)", step.bits);
    if (step.is_counter_move) scene.remarks.emplace_back("another way looks better");
    if (step.is_beside_trap) scene.remarks.emplace_back("beside a trap");
    if (scene.remarks.empty()) scene.remarks.emplace_back("others look as good");
    if (step.is_point_of_no_return) scene.remarks.emplace_back("no way back");
  }
  return scenes;
}

std::vector<Scene> ExplainedLevel::trap_scenes() const {
  std::vector<Scene> scenes;
  for (const Trap& trap : explanation.traps) {
    Scene& scene = scenes.emplace_back(scene_at(*this, trap.step, trap.move));
    if (trap.is_tempting) scene.remarks.emplace_back("looks like progress");
    scene.remarks.push_back(fmt::format("{}{} dead position{}", count_text(trap.positions),
                                        trap.positions == Trap::most_positions ? "+" : "",
                                        trap.positions == 1 ? "" : "s"));
  }
  return scenes;
}

}  // namespace levelsmith
