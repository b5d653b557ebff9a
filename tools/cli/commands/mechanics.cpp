#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/batch.hpp"
#include "formats/game_files.hpp"
#include "formats/write/records.hpp"

namespace levelsmith::cli {
namespace {

/// Of a level in its file, from 1.
struct PlaceInFile {
  std::string file;
  int number = 0;
};

/// What a game's levels were found to need.
struct MechanicUses {
  explicit MechanicUses(const Game& of) : game(&of), by_mechanic(of.about().mechanics.size()) {}

  const Game* game;
  std::vector<std::vector<PlaceInFile>> by_mechanic;
  /// Those that passed the budget, and so may need more than is listed.
  std::vector<PlaceInFile> unsettled;
  std::size_t levels = 0;
};

class MechanicsCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Each mechanic is a tag, for --tag, --teach and requires:. A level is listed where it is proved to "
        "need "
        "the mechanic. A game from a file has one for each name among its rules, but for rules that only "
        "keep the "
        "books or decorate. Without a PATH, the levels are those of the --game file.");
    usage.list("PATH", paths_, path("PATH"), "Files, folders, links, or - for stdin");
    add_game_option(usage, catalog, game_);
    add_format_option(usage, format_, {"text", "jsonl"});
    threads_.add_to(usage);
    constexpr std::uint64_t usual_states = 1'000'000;
    budget_.add_to(usage, usual_states);
    usage.example("mechanics my.txt", "List the game's mechanics, and which of its levels need each");
    usage.example("mechanics --game sokoban", "List those of a built-in game");
  }

  ExitCode run(Usage& /*usage*/) override {
    if (game_ == nullptr && paths_.empty()) throw InputError("mechanics needs a PATH or --game");
    if (!paths_.empty()) {
      LevelInput input(catalog, paths_, game_);
      input.answer_promptly([&] { survey([&] { return input.next(); }); });
    } else if (!game_->about().source.empty()) {
      LevelReader reader(bytes_of(game_->about().source), game_->about().title, catalog);
      survey([&] { return reader.next(); });
    }
    if (was_interrupted()) return ExitCode::interrupted;
    if (games_.empty() && game_ != nullptr) games_.emplace_back(*game_);
    for (const MechanicUses& uses : games_) format_ == "jsonl" ? print_records(uses) : print_table(uses);
    return exit_code_;
  }

 private:
  void survey(std::function<std::optional<Entry>()> next) {
    Budget budget = budget_.budget();
    budget.stop = &catch_interrupts();
    const Batch<Rater, Entry, Rating> batch{
        .next = std::move(next),
        .work =
            [](Rater& rater, const Entry& entry, const Budget& share) {
              return is_valid(entry) ? rater.rate(*entry.level.game, entry.level.board, share) : Rating{};
            },
        .was_cut_short = is_cut_short,
        .finish = [this](const Entry& entry, const Rating& rating) { tally(entry, rating); }};
    threads_.run([&] { batch.run(budget); });
  }

  void tally(const Entry& entry, const Rating& rating) {
    if (entry.is_file_fault && paths_.empty()) return;
    if (!is_valid(entry)) {
      print_diagnostics(entry, Severity::error);
      exit_code_ = ExitCode::bad_input;
    }
    if (entry.is_file_fault) return;
    has_several_files_ = has_several_files_ || (last_.number > 0 && last_.file != entry.origin.file);
    last_ = {entry.origin.file, last_.file == entry.origin.file ? last_.number + 1 : 1};
    if (entry.level.game == nullptr) return;
    auto uses = std::ranges::find(games_, entry.level.game, &MechanicUses::game);
    if (uses == games_.end()) uses = games_.emplace(uses, *entry.level.game);
    ++uses->levels;
    if (is_cut_short(rating)) uses->unsettled.push_back(last_);
    for (std::size_t index = 0; index < uses->by_mechanic.size(); ++index) {
      if (std::ranges::count(rating.tags, uses->game->about().mechanics[index].tag) > 0)
        uses->by_mechanic[index].push_back(last_);
    }
  }

  [[nodiscard]] std::string list_of(const std::vector<PlaceInFile>& places) const {
    std::vector<std::string> names;
    names.reserve(places.size());
    for (const auto& [file, number] : places)
      names.push_back((has_several_files_ ? terminal_safe(file) + "#" : "") + std::to_string(number));
    if (names.empty()) return "no level";
    return fmt::format("level{} {}", names.size() > 1 ? "s" : "", fmt::join(names, ", "));
  }

  void print_table(const MechanicUses& uses) const {
    constexpr int longest_text = 100;
    const std::vector<Mechanic>& mechanics = uses.game->about().mechanics;
    print_line(fmt::format("{}: {}{}", game_caption(*uses.game, longest_text),
                           counted(mechanics.size(), "mechanic"),
                           uses.levels > 0 ? ", " + counted(uses.levels, "level") : ""));
    int width = 0;
    for (const Mechanic& mechanic : mechanics)
      width = std::max(width, display_width(terminal_safe(mechanic.tag)));
    for (std::size_t index = 0; index < mechanics.size(); ++index) {
      print_line(fmt::format("{}  {}", padded(terminal_safe(mechanics[index].tag), width),
                             shortened(mechanics[index].meaning, longest_text)));
      if (uses.levels == 0) continue;
      const bool is_open = uses.by_mechanic[index].empty() && !uses.unsettled.empty();
      print_line(padded("", width + 2) +
                 (is_open ? "not proved for any level" : "needed in " + list_of(uses.by_mechanic[index])));
    }
    if (!uses.unsettled.empty() && !mechanics.empty())
      print_line(fmt::format("Over budget, so perhaps needing more: {}.", list_of(uses.unsettled)));
  }

  static void print_records(const MechanicUses& uses) {
    const auto records_of = [](const std::vector<PlaceInFile>& places) {
      Json records = Json::array();
      for (const auto& [file, number] : places) records.push_back({{"file", file}, {"level", number}});
      return records;
    };
    for (std::size_t index = 0; index < uses.by_mechanic.size(); ++index) {
      const Mechanic& mechanic = uses.game->about().mechanics[index];
      print(json_line({{"game", uses.game->name()},
                       {"tag", mechanic.tag},
                       {"meaning", mechanic.meaning},
                       {"levels", records_of(uses.by_mechanic[index])},
                       {"over_budget", records_of(uses.unsettled)}}));
    }
  }

  std::vector<std::string> paths_;
  const Game* game_ = nullptr;
  std::string format_;
  ThreadsOption threads_;
  BudgetOptions budget_;

  std::vector<MechanicUses> games_;
  PlaceInFile last_;
  bool has_several_files_ = false;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_mechanics_command(Catalog& catalog) {
  return std::make_unique<MechanicsCommand>(catalog);
}

}  // namespace levelsmith::cli
