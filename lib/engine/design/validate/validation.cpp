#include "engine/design/validate/validation.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/design/edit/idle.hpp"
#include "engine/design/validate/shortcut.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/rating/explanation.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/any_win.hpp"

namespace levelsmith {

namespace {

class LevelCheck {
 public:
  LevelCheck(Solver& solver, const Entry& entry, const Checks& checks, const Budget& budget)
      : solver_(solver),
        entry_(entry),
        level_(entry.level),
        game_(*entry.level.game),
        checks_(checks),
        budget_(budget) {}

  Validation run() {
    validation_.findings = entry_.diagnostics;
    validation_.id = level_id(game_, level_.board);
    if (checks_.contest) check_contest_limits();
    if (level_.given_solution) replay_given_solution(*level_.given_solution);
    validation_.needs_no_win = game_.inspector().is_only_shown(level_.board);
    if (validation_.needs_no_win) {
      validation_.answer = solver_.solve(game_, level_.board, budget_, Want::length);
    } else if (is_well_formed()) {
      search();
      check_par();
      check_for_shortcut();
      check_for_idle_elements();
      check_edges();
      check_required_tags();
    }
    if (!checks_.show_solutions) validation_.answer.moves.clear();
    sort_by_place(validation_.findings);
    return std::move(validation_);
  }

 private:
  void add(const Flaws& flaws) {
    for (Diagnostic& finding : entry_.diagnose_all(flaws)) validation_.findings.push_back(std::move(finding));
  }

  void add_unsolvable(Flaw reason) {
    reason.message.insert(0, "the level cannot be won: ");
    add({std::move(reason)});
  }

  void add_at_value(Severity severity, std::string code, std::string message, Place place,
                    std::string_view key, const std::string& value) {
    validation_.findings.push_back({severity, std::move(code), std::move(message), place.line, place.column,
                                    fmt::format("{}: {}", key, value), static_cast<int>(key.size()) + 2});
  }

  void add_at_par(Severity severity, std::string code, std::string message) {
    add_at_value(severity, std::move(code), std::move(message), entry_.origin.par, "par",
                 std::to_string(level_.par.value_or(0)));
  }

  void add_at_requirement(std::string code, std::string message) {
    add_at_value(Severity::error, std::move(code), std::move(message), entry_.origin.required_tags,
                 "requires", fmt::to_string(fmt::join(level_.required_tags, ", ")));
  }

  void add_at_move(Severity severity, std::string_view code, std::string message, const Moves& moves,
                   std::size_t index) {
    const Origin& origin = entry_.origin;
    const bool was_typed = index < origin.move_offsets.size();
    const char letter = game_.about().controls[moves[index].control].letter;
    Diagnostic finding = entry_.diagnose_solution(code, std::move(message),
                                                  was_typed ? origin.move_offsets[index] : 0, {&letter, 1});
    finding.severity = severity;
    if (!was_typed) finding.excerpt.clear();
    validation_.findings.push_back(std::move(finding));
  }

  [[nodiscard]] bool is_well_formed() const {
    return !has_errors(entry_.diagnostics) ||
           std::ranges::all_of(game_.inspector().inspect(level_.board),
                               [](const Flaw& flaw) { return flaw.harm == Harm::warning; });
  }

  void check_contest_limits() {
    Flaws flaws = game_.inspector().check_contest_limits(level_.board);
    if (const int most = game_.inspector().contest.max_cases;
        most > 0 && entry_.origin.case_number == most + 1) {
      flaws.push_back(
          {Harm::error, "contest-limit", fmt::format("the contest allows {} cases a file", most)});
    }
    add(flaws);
  }

  void replay_given_solution(const Moves& moves) {
    const Replay played = replay(game_, level_.board, moves);
    if (played.moves_tried == 0) return;
    const std::size_t last = played.moves_tried - 1;
    validation_.given_solution_wins = played.wins();
    if (played.wins()) {
      winning_moves_ = std::span(moves).first(played.moves_tried);
      if (played.moves_tried == moves.size()) return;
      add_at_move(Severity::warning, "moves-after-win",
                  fmt::format("the given solution wins at move {} of {}", played.moves_tried, moves.size()),
                  moves, played.moves_tried);
    } else if (played.last.outcome == Outcome::playing) {
      add_at_move(Severity::error, "solution-fails",
                  fmt::format("the given solution ends after move {} without winning", moves.size()), moves,
                  last);
    } else {
      add_at_move(
          Severity::error, "solution-fails",
          fmt::format("move {} of the given solution ({}) {}: {}", played.moves_tried,
                      game_.notation().write_moves(level_.board, std::span(moves).subspan(last, 1)),
                      played.last.outcome == Outcome::lost ? "loses" : "is refused", played.last.reason),
          moves, last);
    }
  }

  Flaw why_stuck() {
    // The reason takes a second search, which needs more memory than the first.
    constexpr std::uint64_t most_explained_states = 300'000;
    const auto explore = [&]() -> const StateGraph* {
      if (validation_.answer.reached.states > most_explained_states) return nullptr;
      const StateGraph& graph = solver_.explore(game_, level_.board, budget_);
      validation_.was_cut_short |= !graph.is_complete();
      return graph.is_complete() ? &graph : nullptr;
    };
    const Inspector& inspector = game_.inspector();
    Flaw reason = inspector.why_stuck(level_.board, explore)
                      .value_or(unsolvable("a search of all its positions found no way"));
    if (!reason.cell) reason.cell = inspector.actors(level_.board).front().cells.front();
    return reason;
  }

  void search() {
    Answer& answer = validation_.answer;
    if (const auto proof = game_.inspector().why_unsolvable(level_.board)) {
      answer.status = Status::unsolvable;
      add_unsolvable(*proof);
      return;
    }
    const bool wants_moves = checks_.show_solutions || level_.par || validation_.given_solution_wins;
    answer = best_answer(solver_, game_, level_.board, budget_, wants_moves ? Want::moves : Want::length,
                         {winning_moves_.begin(), winning_moves_.end()});
    if (answer.status == Status::unsolvable) add_unsolvable(why_stuck());
    if (!is_unsettled(answer.status)) return;
    validation_.was_cut_short = true;
    // A win is all that is asked of a level that claims no length.
    if (has_win(answer.status) && !level_.par && !validation_.given_solution_wins) return;
    add({{Harm::warning, "over-budget",
          fmt::format("the search ran out of budget, having ruled out a win in under {}; {}",
                      counted(answer.reached.lower_bound, "move"),
                      validation_.given_solution_wins ? "the given solution proves that the level can be won"
                      : has_win(answer.status)        ? "the level can be won, but its par is not proved"
                      : budget_.is_timed()            ? "give a solution, or raise --time or --max-memory"
                                           : "give a solution, or raise --max-states or --max-memory")}});
  }

  void check_par() {
    const Answer& answer = validation_.answer;
    if (!level_.par || answer.status == Status::unsolvable) return;
    const int par = *level_.par;
    const bool solved = answer.status == Status::solved;
    const int fewest = solved ? answer.length : answer.reached.lower_bound;
    if (par < fewest) {
      add_at_par(Severity::error, "par-too-low",
                 fmt::format("par is {}, but the level takes {}{}", par, solved ? "" : "at least ",
                             counted(fewest, "move")));
    } else if (!solved && std::cmp_equal(answer.upper_bound, winning_moves_.size()) &&
               answer.upper_bound > 0 && answer.upper_bound < par) {
      add_at_par(Severity::warning, "shortcut",
                 fmt::format("the given solution wins in {}, but par is {}",
                             counted(winning_moves_.size(), "move"), par));
    }
  }

  void check_for_shortcut() {
    Answer& answer = validation_.answer;
    const int length = answer.best_length();
    if (!has_win(answer.status)) return;
    const bool beats_solution = std::cmp_less(length, winning_moves_.size());
    const bool is_given = answer.status == Status::solvable && !winning_moves_.empty() && !beats_solution;
    const bool beats_par = length < level_.par.value_or(0) && !is_given;
    if (!beats_solution && !beats_par) return;

    std::string message = fmt::format("the level can be won in {}, but ", counted(length, "move"));
    if (beats_par)
      message += fmt::format("par is {}{}", level_.par.value_or(0), beats_solution ? " and " : "");
    if (!beats_solution) {
      add_at_par(Severity::warning, "shortcut",
                 message + describe_spared_aids(level_, answer.moves, winning_moves_));
      return;
    }
    if (answer.status == Status::solvable) {
      add({{Harm::warning, "shortcut",
            message + fmt::format("the given solution takes {}", winning_moves_.size())}});
      return;
    }
    Shortcut shortcut = trace_shortcut(solver_, level_, answer, winning_moves_, budget_);
    validation_.was_cut_short |= shortcut.was_cut_short;
    answer.moves = std::move(shortcut.moves);
    message +=
        fmt::format("the given solution takes {}{}; the routes part here, at move {}", winning_moves_.size(),
                    describe_spared_aids(level_, answer.moves, winning_moves_), shortcut.shared_moves + 1);
    add({{Harm::warning, "shortcut", std::move(message), shortcut.parting_cell}});
  }

  void check_for_idle_elements() {
    if (validation_.answer.status != Status::solved) return;
    const std::size_t elements = game_.inspector().elements(level_.board).size();
    if (elements == 0) return;
    const bool is_too_large = validation_.answer.reached.states > max_idle_states(level_.board, elements);
    const auto idle = is_too_large ? std::nullopt : find_idle(solver_, game_, level_.board, budget_);
    if (!idle) {
      validation_.idle_check_skipped = true;
      validation_.was_cut_short |= !is_too_large;
      return;
    }
    Flaws flaws;
    for (const Element& element : *idle) {
      const Cell cell = element.cells.front();
      const bool is_pair = element.cells.size() == 2 &&
                           std::ranges::count(game_.about().objects, element.kind, &PieceType::noun) == 0;
      flaws.push_back({Harm::warning, "changes-nothing",
                       fmt::format("the level plays the same without this {}{}", element.kind,
                                   is_pair ? " and its twin" : ""),
                       cell});
    }
    add(flaws);
  }

  void check_edges() {
    // A second search of a larger level would double the time of all the checks.
    constexpr std::uint64_t most_states = 1'000'000;
    const Answer& answer = validation_.answer;
    if (!game_.about().has_open_edges || answer.status != Status::solved ||
        answer.reached.states > most_states)
      return;
    const Board open = game_.inspector().with_open_edges(level_.board, INT_MAX).value_or(level_.board);
    const Answer outside = solver_.solve(game_, open, budget_.within(8 * most_states, budget_.max_memory));
    if (outside.status == Status::over_budget || outside.length == answer.length) return;
    std::string message = "the level leans on the edge of the board: with air around it, ";
    message += outside.status == Status::unsolvable
                   ? "it cannot be won"
                   : fmt::format("it takes {} and not {}: {}", counted(outside.length, "move"), answer.length,
                                 game_.notation().write_moves(open, outside.moves));
    // The way outside parts from what this board allows at the edge that matters.
    const Moves& moves = outside.moves;
    const std::size_t tried = replay(game_, level_.board, moves).moves_tried;
    std::optional<Cell> place;
    if (tried > 0) place = before_last_move(game_, level_.board, std::span(moves).first(tried)).second;
    add({{Harm::warning, "leans-on-edge", std::move(message), place}});
  }

  void check_required_tags() {
    if (level_.required_tags.empty() || validation_.answer.status == Status::unsolvable) return;
    const std::vector<std::string> known = tags_of({&level_.game, 1});
    const Rating rating =
        is_unsettled(validation_.answer.status) ? Rating{} : Rater().rate(game_, level_.board, budget_);
    for (const std::string& tag : level_.required_tags) {
      if (std::ranges::count(known, tag) == 0) {
        add_at_requirement("unknown-tag", fmt::format("{} has no tag '{}'; its tags are {}", game_.name(),
                                                      shortened(tag, 40), fmt::join(known, ", ")));
      } else if (std::ranges::count(rating.tags, tag) == 0) {
        add_at_requirement("requirement-unmet",
                           fmt::format("the level requires {}, but {}", tag, why_unmet(tag, rating)));
      }
    }
  }

  std::string_view why_unmet(const std::string& tag, const Rating& rating) {
    const std::vector<Mechanic>& mechanics = game_.about().mechanics;
    const auto mechanic = std::ranges::find(mechanics, tag, &Mechanic::tag);
    bool ran_out = !rating.metrics.exact;
    // A trial searches another board, which may have many more states than the level.
    if (!ran_out && mechanic != mechanics.end() && mechanic->trial != nullptr) {
      mechanic->trial(level_.board, rating.answer.length, [&](const Board& changed) {
        Answer answer = solver_.solve(game_, changed, budget_, Want::length);
        ran_out |= answer.status == Status::over_budget;
        return answer;
      });
    }
    validation_.was_cut_short |= ran_out;
    if (ran_out) return "the budget ran out before that was proved; raise --max-states or --max-memory";
    // Only the search for an event finds a win without it whenever it gives no tag.
    return mechanic != mechanics.end() && mechanic->event != 0 ? "can be won without that"
                                                               : "does not have that tag";
  }

  Solver& solver_;
  const Entry& entry_;
  const Level& level_;
  const Game& game_;
  const Checks& checks_;
  const Budget& budget_;
  Validation validation_;
  /// The given solution up to its win; empty if it does not win.
  std::span<const Move> winning_moves_;
};

}  // namespace

Validation check_level(Solver& solver, const Entry& entry, const Checks& checks, const Budget& budget) {
  if (!entry.playable) return {.findings = entry.diagnostics};
  return LevelCheck(solver, entry, checks, budget).run();
}

}  // namespace levelsmith
