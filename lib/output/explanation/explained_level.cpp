#include "output/explanation/explained_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {
namespace {

/// Shows the last of the moves.
Scene scene_of(const Level& level, std::span<const Move> moves) {
  const Move move = moves.back();
  auto [board, mover] = before_last_move(*level.game, level.board, moves);
  const bool has_company = level.board.count(PieceKind::actor) > 1;
  return {std::move(board), mover, move.step(),
          fmt::format("Move {}: {}{}", moves.size(),
                      has_company ? level.game->notation().actor_name(level.board, move.actor) + " " : "",
                      level.game->about().controls[move.control].name)};
}

std::string percent(double share) {
  return share > 0 && share < 0.005 ? "under 1%" : fmt::format("{:.0f}%", 100 * share);
}

}  // namespace

std::string rating_summary(const Rating& rating) {
  const Answer& answer = rating.answer;
  std::string text;
  if (rating.difficulty) {
    text = fmt::format("{}{:.1f} {}", rating.is_estimate() ? "~" : "", *rating.difficulty,
                       name_of(band_of(*rating.difficulty)));
    if (const auto& interval = rating.interval) {
      text += fmt::format(" (an estimate: {:.0f} to {:.0f})", *interval->low, *interval->high);
    } else if (rating.is_estimate()) {
      text += " (an estimate)";
    }
    text += ", ";
  }
  if (answer.status == Status::solved) return text + counted(answer.length, "move");
  if (answer.status == Status::solvable) return text + "solvable in " + bounds_text(answer);
  if (answer.status != Status::over_budget) return std::string(name_of(answer.status));
  return text + fmt::format("over-budget, at least {}", counted(answer.reached.lower_bound, "move"));
}

std::string ExplainedLevel::finding(Factor factor) const {
  const bool is_first_formula = Model::formula_of(explanation.rating.version) == 1;
  if (factor == Factor::length && explanation.rating.answer.status == Status::solved)
    return counted(explanation.rating.answer.length, "move");
  if (explanation.route.empty())
    return has_win(explanation.rating.answer.status) ? "estimated" : "not measured";
  if (factor == Factor::false_leads)
    return percent(1 - explanation.trapped_share) + " of failed plays give up after a false lead";
  if (factor == Factor::traps && !is_first_formula)
    return percent(explanation.trapped_share) + " of failed plays end with no win left";
  constexpr std::array<std::string_view, 6> meanings{"",
                                                     "positions tried without progress",
                                                     "insight that even the easiest route takes",
                                                     "turns away from the goal",
                                                     "moves beside a trap",
                                                     "moves that break off from the one before"};
  return std::string(meanings.at(static_cast<int>(factor)));
}

std::vector<Explanation::Part> ExplainedLevel::shown_parts() const {
  std::vector<Explanation::Part> parts = explanation.parts;
  std::erase_if(parts, [](const Explanation::Part& part) { return part.points < 0.05; });
  return parts;
}

std::string ExplainedLevel::route_summary() const {
  const Answer& answer = explanation.rating.answer;
  if (answer.status == Status::unsolvable || answer.status == Status::invalid)
    return "No sequence of moves wins, so there is no difficulty to explain.";
  if (explanation.route.empty()) {
    return fmt::format("{}. Raise --time, --max-states or --max-memory to see the likeliest win.",
                       has_win(answer.status) ? "It can be won, but too little of it was explored"
                                              : "The part explored holds no win");
  }
  const std::size_t moves = explanation.route.size();
  if (answer.status != Status::solved)
    return fmt::format("The likeliest win takes {}.", counted(moves, "move"));
  const std::size_t extra = moves - explanation.rating.answer.length;
  if (extra == 0) return fmt::format("The likeliest win is a shortest one, of {}.", counted(moves, "move"));
  return fmt::format("The likeliest win takes {}, {} more than a shortest one.", counted(moves, "move"),
                     extra);
}

std::string ExplainedLevel::moves_text(const Moves& moves) const {
  return level.game->notation().write_moves(level.board, moves);
}

std::vector<Scene> ExplainedLevel::key_scenes() const {
  std::vector<Scene> scenes;
  for (const std::size_t index : explanation.key_steps) {
    const RouteStep& step = explanation.steps[index];
    Scene& scene = scenes.emplace_back(scene_of(level, std::span(explanation.route.data(), index + 1)));
    scene.heading += fmt::format(" ({:.1f} bits)", step.bits);
    if (step.is_counter_move) scene.remarks.emplace_back("another way looks better");
    if (step.is_beside_trap) scene.remarks.emplace_back("beside a trap");
    if (scene.remarks.empty()) scene.remarks.emplace_back("others look as good");
    if (step.is_point_of_no_return) scene.remarks.emplace_back("no way back");
  }
  return scenes;
}

std::vector<Scene> ExplainedLevel::mistake_scenes() const {
  const std::string_view unit = explanation.counts_decisions ? "decision" : "move";
  std::vector<Scene> scenes;
  for (const Mistake& mistake : explanation.mistakes) {
    std::vector<std::string>& remarks =
        scenes.emplace_back(scene_of(level, std::span(mistake.moves.data(), mistake.moves.size()))).remarks;
    remarks.push_back(percent(mistake.share) + " of failed plays");
    if (mistake.is_tempting) remarks.emplace_back("looks like progress");
    if (!mistake.is_trap) {
      remarks.push_back("but wastes " + counted(mistake.depth, unit));
      continue;
    }
    remarks.emplace_back("no win is left");
    remarks.push_back(mistake.depth == 0 ? "which shows at once"
                                         : fmt::format("can go unseen for {}", counted(mistake.depth, unit)));
  }
  return scenes;
}

}  // namespace levelsmith
