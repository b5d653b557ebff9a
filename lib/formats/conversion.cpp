#include "formats/conversion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "formats/contest_writer.hpp"
#include "formats/level_writer.hpp"
#include "formats/snakefall_writer.hpp"
#include "games/snakebird/snakebird.hpp"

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

class Converter {
 public:
  Converter(Solver& solver, const Entry& entry, const ConversionTarget& target, const Budget& budget)
      : solver_(solver), entry_(entry), target_(target), budget_(budget), level_(entry.level) {}

  Conversion run() {
    result_.diagnostics = entry_.diagnostics;
    for (Diagnostic& diagnostic : result_.diagnostics) diagnostic.severity = Severity::warning;
    if (const auto obstacle = find_obstacle()) {
      result_.diagnostics.push_back(entry_.diagnose(
          {Harm::error, "cannot-convert", fmt::format("{} cannot hold this level: {}", noun(), *obstacle)}));
      return std::move(result_);
    }
    compare_rules();
    choose_solution();
    list_lost_details();
    result_.text = write();
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::string_view noun() const {
    return target_.format == Format::contest ? "a contest file" : "a Snakefall link";
  }

  void warn(std::string_view code, std::string message) {
    const Place place = entry_.origin.start;
    result_.diagnostics.push_back(
        {Severity::warning, std::string(code), std::move(message), place.line, place.column});
  }

  [[nodiscard]] std::optional<std::string> find_obstacle() const {
    if (target_.format == Format::level) return std::nullopt;
    return target_.format == Format::contest ? contest_obstacle(level_) : snakefall_obstacle(level_);
  }

  [[nodiscard]] const Game& rules_of_target() const {
    if (target_.format == Format::level) return *level_.game;
    return target_.format == Format::contest ? level_.game->notation().contest_game() : snakebird::game(true);
  }

  Answer solve(const Game& game, Want want) {
    Answer answer = solver_.solve(game, level_.board, budget_, want);
    result_.was_cut_short |= answer.status == Status::over_budget;
    return answer;
  }

  void compare_rules() {
    const Game& own = *level_.game;
    const Game& other = rules_of_target();
    // On a board that both can hold, the rules differ only in what one bird does to another.
    if (&own == &other || own.inspector().actors(level_.board).size() == 1) return;
    const Answer before = solve(own, Want::length);
    const Answer after = result_.was_cut_short ? before : solve(other, Want::length);
    const std::string change = fmt::format("{} is played by the rules of {}", noun(), other.name());
    if (result_.was_cut_short) {
      warn("rules-differ", change + ", which may change the answer; the budget is too small to tell");
    } else if (answer_in_words(before) != answer_in_words(after)) {
      warn("rules-differ", fmt::format("{}, which changes the answer from {} to {}", change,
                                       answer_in_words(before), answer_in_words(after)));
    }
  }

  void choose_solution() {
    if (target_.solutions == Solutions::none) level_.given_solution.reset();
    if (target_.solutions != Solutions::all || level_.given_solution) return;
    Answer answer = solve(rules_of_target(), Want::moves);
    if (answer.status == Status::solved) {
      level_.given_solution = std::move(answer.moves);
    } else if (answer.status == Status::over_budget) {
      warn("over-budget", "no solution is written, as the search ran out of budget");
    } else {
      warn("unsolvable", "no solution is written, as the level has none");
    }
  }

  void list_lost_details() {
    if (target_.format == Format::level) return;
    std::vector<std::string_view> lost;
    if (!level_.name.empty()) lost.emplace_back("name");
    if (!level_.author.empty()) lost.emplace_back("author");
    if (level_.par) lost.emplace_back("par");
    if (level_.given_solution && target_.format == Format::contest) lost.emplace_back("solution");
    if (lost.empty()) return;
    warn("details-lost", fmt::format("{} has no place for the level's {}", noun(), fmt::join(lost, ", ")));
  }

  [[nodiscard]] std::string write() const {
    if (target_.format == Format::level) return level_text(level_);
    if (target_.format == Format::contest) return contest_case(level_);
    return snakefall_link(level_, level_.given_solution.value_or(Moves())) + '\n';
  }

  Solver& solver_;
  const Entry& entry_;
  const ConversionTarget& target_;
  const Budget& budget_;
  Level level_;
  Conversion result_;
};

}  // namespace

Conversion convert_entry(Solver& solver, const Entry& entry, const ConversionTarget& target,
                         const Budget& budget) {
  if (!entry.playable || has_unread_lines(entry))
    return {.diagnostics = entry.diagnostics, .is_unreadable = true};
  return Converter(solver, entry, target, budget).run();
}

}  // namespace levelsmith
