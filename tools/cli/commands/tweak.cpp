#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/level_output.hpp"
#include "cli/options/locks.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/design/edit/edit_search.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"
#include "output/reports/comparison.hpp"

namespace levelsmith::cli {
namespace {

/// Hundreds of boards are searched for each level.
constexpr std::uint64_t default_tweak_states = 1'000'000;

std::string_view effect_of(tweak::Goal goal, bool falls_short) {
  if (falls_short) return "lengthen the shortcut, but none closes it";
  constexpr std::array<std::string_view, 4> effects{"make it harder", "make it easier", "make it solvable",
                                                    "close the shortcut"};
  return effects[static_cast<int>(goal)];
}

/// A stored level goes by its id, as its source is only where it once came from.
std::string heading_of(FoundLevel found) {
  if (found.rating) found.level.source = level_id(*found.level.game, found.level.board);
  return label_of(found.level);
}

void check_tiles(std::string_view tiles, const Game& game) {
  std::string known;
  for (const Tile& glyph : game.designer().palette()) known += glyph.character;
  if (tiles.find_first_not_of(known) == std::string_view::npos) return;
  throw InputError(fmt::format("--tiles: in {} an edit can put any of '{}', but got '{}'", game.name(), known,
                               terminal_safe(tiles)));
}

Lines suggestion_block(const tweak::Advice& advice, std::size_t index, bool coloured) {
  const Level& before = advice.original.level;
  const RatedLevel& after = advice.suggestions[index];
  const Designer& designer = before.game->designer();
  const std::vector<CellChange> changes = changes_between(before, after.level);
  Lines block =
      captioned_board(fmt::format("edit {}", index + 1), after, changes, &advice.original.rating, coloured);
  for (const CellChange& change : changes) {
    const Tile* glyph = designer.tile_at(after.level.board, change.cell);
    if (glyph == nullptr) continue;
    block.push_back(fmt::format("{},{}: {}", change.cell.row + 1, change.cell.col + 1,
                                before.game->about().describe(*glyph)));
  }
  if (before.given_solution)
    block.emplace_back(after.level.given_solution ? "solution wins" : "solution fails");
  return block;
}

class TweakCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "It tries every change of one cell, and shows the best, each with its row,column and new rating. A "
        "LEVEL "
        "is a PATH, or the id or name of a stored level. The goal no-shortcut needs the level's solution or "
        "par, and keeps that solution winning. Only --apply changes a file.");
    usage.list("LEVEL", arguments_, path("LEVEL"), "What to edit; stdin if there is none");
    usage
        .option("--goal", request_.goal,
                choice<tweak::Goal>({{"harder", tweak::Goal::harder},
                                     {"easier", tweak::Goal::easier},
                                     {"solvable", tweak::Goal::solvable},
                                     {"no-shortcut", tweak::Goal::no_shortcut}},
                                    "GOAL"),
                "What an edit should do")
        .required();
    usage.option("--edits", request_.most_cells, count(1, 2), "How many cells may change, 1 or 2")
        .shown_default("1");
    usage
        .option("--candidates", request_.most_pairs, count<std::uint64_t>(1, 10'000'000),
                "With --edits 2, the most edits of two cells to try")
        .shown_default("1,000 to 200,000, by the level's size");
    usage.option("--limit", request_.most_suggestions, count<std::size_t>(1), "How many edits to show")
        .shown_default("5");
    usage
        .option("--tiles", request_.glyphs, text("TILES"),
                "What an edit may put, such as '.#' for terrain alone")
        .shown_default("any");
    usage.option("--apply", applied_, count<std::size_t>(1),
                 "Make this edit in the level's file, or print the edited level if it has none");
    locks_.add_to(usage);
    add_format_option(usage, format_, output_.after({"text", "jsonl", "level"}));
    add_db_option(usage, lookup_.database, "Where to look up ids and names");
    lookup_.add_to(usage);
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage, default_tweak_states);
    usage.example("tweak my.level --goal harder --lock 1..3,1..",
                  "Make it harder without touching the top three rows");
    usage.example("tweak my.level --goal no-shortcut --edits 2",
                  "Leave no way that is shorter than the given solution");
    usage.example("tweak my.level --goal solvable --apply 1", "Make the best edit in the file");
  }

  ExitCode run(Usage& usage) override {
    if (usage.given("--candidates") && request_.most_cells == 1) {
      throw InputError("--candidates bounds the edits of two cells, so it needs --edits 2");
    }
    request_.model = model_.model();
    request_.budget = budget_.budget();
    request_.budget.stop = &catch_interrupts();
    request_.on_progress = [this](std::uint64_t tried, std::uint64_t planned) {
      if (!progress_.is_due()) return;
      progress_.show(fmt::format("{} of {} tried", count_text(tried), count_text(planned, "edit")));
    };
    if (applied_) return apply(*applied_);
    const std::size_t faulty = lookup_.for_each(arguments_, [this](const FoundLevel& found) {
      if (!was_interrupted()) advise(found);
    });
    output_.finish();
    return faulty > 0 ? ExitCode::bad_input : exit_code_;
  }

 private:
  ExitCode apply(std::size_t number) {
    const std::vector<FoundLevel> levels = lookup_.all(arguments_);
    if (levels.size() > 1)
      throw InputError(
          fmt::format("--apply takes one level, but there are {}; choose it with --level", levels.size()));
    const FoundLevel& found = levels.front();
    check_tiles(request_.glyphs, *found.level.game);
    request_.most_suggestions = std::max(request_.most_suggestions, number);
    tweak::Advice advice;
    if (!is_broken(found.level))
      threads_.run(
          [&] { advice = tweak::find_edits(found.level, locks_.free_cells(found.level), request_); });
    if (exit_code_ != ExitCode::done || was_interrupted()) return exit_code_;
    if (advice.suggestions.size() < number) {
      note(fmt::format("{}: there is no edit {}: {}", heading_of(found), number, summary_of(advice)));
      return ExitCode::failed;
    }
    const RatedLevel& edited = advice.suggestions[number - 1];
    if (!found.file().empty()) {
      // The solution and par are the designer's own, even where they no longer hold.
      Level changed = found.level;
      changed.board = edited.level.board;
      found.change_in_file(changed, catalog);
      if (changed.par != edited.level.par || changed.given_solution != edited.level.given_solution)
        note("The level's solution or par no longer holds, and is left as it was.");
    }
    if (format_ == "jsonl") {
      print(comparison_line(advice.original, edited, number));
    } else if (output_.prints(format_) || found.file().empty()) {
      output_.add(edited.level, format_);
      output_.finish();
    } else {
      for (const std::string& line : suggestion_block(advice, number - 1, wants_colour(Stream::out)))
        print_line(line);
    }
    if (!found.file().empty()) note(fmt::format("Made edit {} in {}.", number, terminal_safe(found.file())));
    return ExitCode::done;
  }

  /// What is wrong has been printed.
  bool is_broken(const Level& level) {
    const auto is_error = [](const Flaw& flaw) { return flaw.harm != Harm::warning; };
    if (std::ranges::none_of(level.game->inspector().inspect(level.board), is_error)) return false;
    exit_code_ = ExitCode::bad_input;
    return true;
  }

  void advise(const FoundLevel& found) {
    const Level& level = found.level;
    if (is_broken(level)) return;
    check_tiles(request_.glyphs, *level.game);
    const FreeCells free = locks_.free_cells(level);
    tweak::Advice advice;
    threads_.run([&] { advice = tweak::find_edits(level, free, request_); });
    if (advice.objection && was_interrupted()) return;
    const bool is_met =
        advice.objection ? advice.objection->is_goal_met : advice.helpful > 0 && !advice.falls_short;
    if (!is_met) exit_code_ = std::max(exit_code_, ExitCode::failed);

    const std::string summary = heading_of(found) + ": " + summary_of(advice);
    if (format_ == "text") return print_boards(summary, advice);
    for (std::size_t index = 0; index < advice.suggestions.size(); ++index) {
      if (format_ == "jsonl") {
        print(comparison_line(advice.original, advice.suggestions[index], index + 1));
      } else {
        output_.add(advice.suggestions[index].level, format_);
      }
    }
    note(summary);
  }

  [[nodiscard]] std::string summary_of(const tweak::Advice& advice) const {
    if (advice.objection) return advice.objection->reason;
    std::string text =
        fmt::format("{} of {} would {}", advice.helpful == 0 ? "none" : count_text(advice.helpful),
                    count_text(advice.tried, "edit"), effect_of(request_.goal, advice.falls_short));
    if (advice.over_budget > 0) text += fmt::format("; {} went over budget", count_text(advice.over_budget));
    if (advice.untried > 0) text += fmt::format("; {} more not tried", count_text(advice.untried));
    if ((advice.helpful == 0 || advice.falls_short) && !was_interrupted()) {
      if (request_.most_cells == 1) return text + "; try --edits 2";
      if (advice.untried > 0) return text + "; raise --candidates";
    }
    return text;
  }

  void print_boards(const std::string& summary, const tweak::Advice& advice) {
    separate();
    print_line(summary);
    if (advice.suggestions.empty()) return;
    const bool coloured = wants_colour(Stream::out);
    std::vector<Lines> blocks{captioned_board("as it is", advice.original, {}, nullptr, coloured)};
    for (std::size_t index = 0; index < advice.suggestions.size(); ++index) {
      blocks.push_back(suggestion_block(advice, index, coloured));
    }
    print_line();
    for (const std::string& line : side_by_side(blocks, terminal_columns(Stream::out))) {
      print_line(trimmed_right(line));
    }
    flush_output();
  }

  void separate() {
    if (std::exchange(has_printed_, true)) print_line();
  }

  std::vector<std::string> arguments_;
  LevelLookup lookup_{catalog};
  tweak::Request request_;
  std::optional<std::size_t> applied_;
  LockOptions locks_{catalog};
  std::string format_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  LevelOutput output_{catalog};
  ProgressLine progress_;
  bool has_printed_ = false;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_tweak_command(Catalog& catalog) {
  return std::make_unique<TweakCommand>(catalog);
}

}  // namespace levelsmith::cli
