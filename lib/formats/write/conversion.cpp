#include "formats/write/conversion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/search/any_win.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {

namespace {

/// A flawed board is written with its flaws, but a line that could not be read would be lost.
bool has_unread_lines(const Entry& entry) {
  if (!has_errors(entry.diagnostics)) return false;
  const Flaws flaws = entry.level.game->inspector().inspect(entry.level.board);
  return std::ranges::any_of(entry.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error &&
           std::ranges::count(flaws, diagnostic.code, &Flaw::code) == 0;
  });
}

std::string answer_in_words(const Answer& answer) {
  return answer.status == Status::solved ? counted(answer.length, "move")
                                         : std::string(name_of(answer.status));
}

void warn(Conversion& result, const Entry& entry, std::string code, std::string message) {
  const Place place = entry.origin.start;
  result.diagnostics.push_back(
      {Severity::warning, std::move(code), std::move(message), place.line, place.column});
}

std::vector<std::string_view> lost_details(const Conversion& result, const FileFormat& format) {
  std::vector<std::string_view> lost = format.about.lacks;
  std::erase_if(lost, [&](std::string_view key) { return value_of(result.level, key).empty(); });
  if (!result.saved_games.empty() && format.write_saved_game(result.saved_games.front()).empty())
    lost.emplace_back("further solutions and saved games");
  return lost;
}

}  // namespace

Conversion convert_entry(Rater& rater, const Entry& entry, const ConversionTarget& target,
                         const Budget& budget) {
  Conversion result{.diagnostics = entry.diagnostics,
                    .is_unreadable = !entry.playable || has_unread_lines(entry)};
  if (result.is_unreadable) return result;
  for (Diagnostic& diagnostic : result.diagnostics) diagnostic.severity = Severity::warning;
  const std::string_view noun = target.format->about.noun;
  if (const auto obstacle = target.format->obstacle(entry.level)) {
    result.diagnostics.push_back(entry.diagnose(
        {Harm::error, "cannot-convert", fmt::format("{} cannot hold this level: {}", noun, *obstacle)}));
    return result;
  }
  Level& level = result.level = target.format->as_written(entry.level);
  const auto solve = [&](const Level& which) {
    Answer answer = rater.solver().solve(*which.game, which.board, budget, Want::length);
    result.was_cut_short |= answer.status == Status::over_budget;
    return answer;
  };

  const Level& own = entry.level;
  if (const auto [from, to] = std::ranges::mismatch(own.board.tiles, level.board.tiles);
      from != own.board.tiles.end()) {
    warn(result, entry, "rules-differ",
         fmt::format("{} has '{}' in place of '{}', which may change the answer", noun, *to, *from));
  }
  // On a board that both can hold, two sets of rules differ only in what one actor does to another.
  if (own.game != level.game && own.game->inspector().actors(own.board).size() != 1) {
    const std::string change = fmt::format("{} is played by the rules of {}", noun, level.game->name());
    const std::string before = answer_in_words(solve(own));
    const std::string after = result.was_cut_short ? before : answer_in_words(solve(level));
    if (result.was_cut_short) {
      warn(result, entry, "rules-differ",
           change + ", which may change the answer; the budget is too small to tell");
    } else if (before != after) {
      warn(result, entry, "rules-differ",
           fmt::format("{}, which changes the answer from {} to {}", change, before, after));
    }
  }

  const bool is_rated = target.format == &tiled_format();
  if (is_rated) {
    result.rating = rater.rate(level, budget);
    result.was_cut_short |= !result.rating.metrics.exact;
  }
  if (target.solutions == Solutions::none) level.given_solution.reset();
  if (target.solutions != Solutions::none) result.saved_games = entry.saved_games;
  if (target.solutions == Solutions::all && !level.given_solution) {
    Answer answer = is_rated ? result.rating.answer
                             : best_answer(rater.solver(), *level.game, level.board, budget, Want::moves);
    result.was_cut_short |= is_unsettled(answer.status);
    if (has_win(answer.status)) {
      if (answer.status == Status::solvable)
        warn(result, entry, "over-budget", "the solution that is written wins, but is not proved shortest");
      level.given_solution = std::move(answer.moves);
    } else if (answer.status == Status::over_budget) {
      warn(result, entry, "over-budget", "no solution is written, as the search ran out of budget");
    } else {
      warn(result, entry, "unsolvable", "no solution is written, as the level has none");
    }
  }

  if (const auto lost = lost_details(result, *target.format); !lost.empty())
    warn(result, entry, "details-lost",
         fmt::format("{} has no place for the level's {}", noun, fmt::join(lost, ", ")));
  return result;
}

}  // namespace levelsmith
