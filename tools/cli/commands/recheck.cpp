#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/model.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/batch.hpp"
#include "formats/game_files.hpp"
#include "formats/write/records.hpp"

namespace levelsmith::cli {
namespace {

/// A stored level under the new rules; or else why its board makes none.
struct Rechecked {
  RatedLevel rated;
  std::string problem;
};

std::string_view change_between(const Answer& before, const Rechecked& fresh) {
  const Answer& after = fresh.rated.rating.answer;
  const bool was_solved = has_win(before.status);
  if (!fresh.problem.empty() || after.status == Status::unsolvable) return was_solved ? "broke" : "same";
  if (!was_solved && has_win(after.status)) return "mended";
  if (before.status != Status::solved || after.status != Status::solved) return "unknown";
  return after.length == before.length ? "same" : "length";
}

std::string rechecked_answer_text(const Answer& answer) {
  return answer.status == Status::solved ? counted(answer.length, "move")
                                         : std::string(name_of(answer.status));
}

class RecheckCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Takes the stored levels of other rules with the file's title, or those of --game, and lists each "
        "that "
        "broke or changed length. The old levels stay as they are. The filters are those of `query`.");
    usage.option("FILE", game_file_, path(), "The game, with its new rules").required();
    add_db_option(usage, file_);
    add_filter_options(usage, filter_, catalog);
    add_stored_games(usage, catalog, file_);
    usage.flag("--import", imports_,
               "Store those that can still be won as levels of the new rules, with their marks");
    add_format_option(usage, format_, {"text", "jsonl"});
    model_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.example("recheck my.txt", "See what a change of the rules did to the stored levels");
  }

  ExitCode run(Usage& /*usage*/) override {
    const Game& game = game_from_file(game_file_, catalog);
    db::Store store(file_, imports_ ? db::Access::write : db::Access::read, catalog);
    const db::Store reader(file_, db::Access::read, catalog);
    const Model model = imports_ ? model_.model_for(file_) : model_.model();
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    for (const Game* earlier : earlier_rules(store, game)) {
      filter_.game = earlier;
      db::PagedMatches matches(reader, filter_);
      const Batch<Rater, RatedLevel, Rechecked> batch{
          .next = [&] { return matches.next(); },
          .work = [&](Rater& rater, const RatedLevel& stored, const Budget& share) -> Rechecked {
            try {
              const Level level = under_rules(stored.level, game);
              return {{level_id(game, level.board), level, rater.rate(level, share, model)}};
            } catch (const InputError& error) {
              return {.problem = error.what()};
            }
          },
          .was_cut_short =
              [](const Rechecked& fresh) {
                return fresh.problem.empty() && !fresh.rated.rating.metrics.exact;
              },
          .finish = [&](RatedLevel& stored, Rechecked& fresh) { finish(store, stored, fresh); }};
      threads_.run([&] { batch.run(budget); });
    }
    note(fmt::format(
        "{} broke, {} changed length, {} can now be won, {} went over budget, and {} are as they were.",
        counts_["broke"], counts_["length"], counts_["mended"], counts_["unknown"], counts_["same"]));
    if (imports_) note(fmt::format("Stored {} of the new rules.", counted(imported_, "level")));
    return counts_["broke"] + counts_["length"] + counts_["unknown"] > 0 ? ExitCode::failed : ExitCode::done;
  }

  [[nodiscard]] ExitCode exit_code_on_closed_pipe() const override { return ExitCode::failed; }

 private:
  [[nodiscard]] std::vector<const Game*> earlier_rules(const db::Store& store, const Game& game) const {
    if (filter_.game != nullptr && filter_.game->about().source.empty())
      throw InputError("--game: a built-in game's rules do not change");
    if (filter_.game != nullptr) return {filter_.game};
    std::vector<const Game*> found;
    std::vector<std::string> others;
    bool has_own = false;
    for (const Game* stored : store.games_from_files()) {
      if (stored->name() == game.name()) {
        has_own = true;
      } else if (stored->about().title == game.about().title) {
        found.push_back(stored);
      } else {
        others.push_back(fmt::format("{} ({})", stored->name(), stored->about().title));
      }
    }
    if (found.empty() && !has_own) {
      throw InputError(fmt::format("{} has no game titled '{}'{}{}", file_, game.about().title,
                                   others.empty() ? "" : "; give --game one of ", fmt::join(others, ", ")));
    }
    if (found.empty()) note("The rules have not changed.");
    return found;
  }

  void finish(db::Store& store, const RatedLevel& stored, const Rechecked& fresh) {
    const Answer& before = stored.rating.answer;
    const Answer& after = fresh.rated.rating.answer;
    const bool is_level = fresh.problem.empty();
    if (is_level && !fresh.rated.rating.metrics.exact && was_interrupted()) return;
    // The same board may be stored under several earlier rules, of which the latest come first.
    if (is_level && !seen_.insert(fresh.rated.id).second) return;
    const std::string_view change = change_between(before, fresh);
    ++counts_[change];
    if (imports_ && is_level && can_be_packed(fresh.rated)) store_anew(store, stored.id, fresh.rated);
    if (format_ == "jsonl") {
      const auto length = [](const Answer& answer) {
        return answer.status == Status::solved ? Json(answer.length) : Json();
      };
      print(json_line({{"id", stored.id},
                       {"name", stored.level.name},
                       {"change", change},
                       {"old_length", length(before)},
                       {"status", is_level ? name_of(after.status) : "invalid"},
                       {"length", is_level ? length(after) : Json()},
                       {"new_id", is_level ? Json(fresh.rated.id) : Json()}}));
    } else if (change != "same") {
      print_line(terminal_safe(fmt::format(
          "{} ({}): was {}, now {}", stored.id,
          stored.level.name.empty() ? stored.level.source : stored.level.name, rechecked_answer_text(before),
          is_level ? rechecked_answer_text(after) : "invalid: " + fresh.problem)));
    }
  }

  void store_anew(db::Store& store, const std::string& old_id, const RatedLevel& rated) {
    store.in_transaction([&] {
      if (!store.insert({&rated, 1}).front()) return;
      ++imported_;
      const auto [decision, labels] = store.marks_of(old_id);
      if (decision != db::Decision::none || !labels.empty())
        store.mark({&rated.id, 1}, {.decision = decision, .labels = labels});
    });
  }

  std::string game_file_;
  std::string file_;
  Filter filter_;
  bool imports_ = false;
  std::string format_;
  ModelOption model_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;

  std::set<std::string> seen_;
  std::map<std::string_view, std::size_t> counts_;
  std::size_t imported_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_recheck_command(Catalog& catalog) {
  return std::make_unique<RecheckCommand>(catalog);
}

}  // namespace levelsmith::cli
