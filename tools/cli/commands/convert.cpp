#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/spool.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/game/notation.hpp"
#include "engine/search/batch.hpp"
#include "formats/write/conversion.hpp"
#include "output/tiled/tiled.hpp"

namespace levelsmith::cli {
namespace {

/// Nobody expects a conversion to search for long.
constexpr std::uint64_t default_convert_states = 5'000'000;

class ConvertCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "A level whose puzzle the format cannot hold is refused. A warning tells when the format's rules "
        "change the "
        "answer, and when it has no place for a detail such as the name.");
    input_.add_to(usage);
    std::vector<std::pair<std::string, const FileFormat*>> formats;
    for (const FileFormat* format : written_formats(catalog))
      formats.emplace_back(format->about.name, format);
    formats.emplace_back(tiled_format().about.name, &tiled_format());
    usage.option("--to", target_.format, choice(formats, "FORMAT"), "The format to write").required();
    usage.option("--out", out_, path("PATH"), "The file to write, or for tiled the folder")
        .shown_default("stdout");
    usage.flag("--solution", adds_solutions_, "Add the shortest solution found to each level that has none");
    usage.flag("--no-solution", drops_solutions_, "Leave out the solutions that levels came with");
    usage.flag("--strict", strict_, "Refuse a level on a warning too");
    threads_.add_to(usage);
    budget_.add_to(usage, default_convert_states);
    usage.example("convert links.txt --to level > mine.level",
                  "Turn Snakefall links into boards that can be edited");
    usage.example("convert mine.level --to snakefall --solution", "Make links that carry a winning replay");
    usage.example("convert game.json --to tiled --out maps",
                  "Make a map for each level, to edit in Tiled or load in an engine");
  }

  ExitCode run(Usage& /*usage*/) override {
    if (adds_solutions_ && drops_solutions_)
      throw InputError("--solution and --no-solution contradict each other");
    if (adds_solutions_ && is_contest())
      throw InputError("a contest file holds no solutions; `levelsmith solve` writes its answers");
    if (is_tiled() && out_ == "-") throw InputError("Tiled maps are files; name their folder with --out");
    if (adds_solutions_ || is_tiled()) target_.solutions = Solutions::all;
    if (drops_solutions_) target_.solutions = Solutions::none;
    LevelInput input = input_.open();
    const Batch<Rater, Entry, Conversion> batch{
        .next = [&] { return input.next(); },
        .work = [this](Rater& rater, const Entry& entry,
                       const Budget& budget) { return convert_entry(rater, entry, target_, budget); },
        .was_cut_short = [](const Conversion& conversion) { return conversion.was_cut_short; },
        .finish = [this](Entry& entry, Conversion& conversion) { write(entry, conversion); }};
    threads_.run([&] { batch.run(budget_.budget()); });
    if (written_ > 0 && !is_tiled()) close_text();
    if (refused_ > 0) note(fmt::format("Converted {}; refused {}.", count_text(written_, "level"), refused_));
    return exit_code_;
  }

 private:
  [[nodiscard]] bool is_contest() const { return target_.format == &contest_format(); }
  [[nodiscard]] bool is_tiled() const { return target_.format == &tiled_format(); }

  [[nodiscard]] std::string opening_for(const Entry& entry) const {
    return target_.format->opening(entry.collection ? *entry.collection : Collection{});
  }

  void write(Entry& entry, Conversion& conversion) {
    entry.diagnostics = std::move(conversion.diagnostics);
    if (written_ > 0 && entry.collection && !entry.collection->description.empty() &&
        opening_for(entry) != opening_ &&
        (strict_ || std::exchange(warned_of_, entry.collection) != entry.collection)) {
      entry.report(
          {{Harm::warning, "details-lost",
            fmt::format("{} has one header, so this level's is left out", target_.format->about.noun)}});
    }
    if (strict_) {
      for (Diagnostic& diagnostic : entry.diagnostics) diagnostic.severity = Severity::error;
    }
    if (is_contest() && !has_errors(entry.diagnostics)) keep_to_one_contest(entry);
    print_diagnostics(entry);
    if (has_errors(entry.diagnostics)) {
      refused_ += entry.is_file_fault ? 0 : 1;
      exit_code_ = std::max(exit_code_, conversion.is_unreadable ? ExitCode::bad_input : ExitCode::failed);
      return;
    }
    if (is_tiled()) {
      write_tiled_map(out_, written_, conversion.level, conversion.rating);
    } else if (target_.format->about.holds_rules) {
      levels_.push_back(std::move(conversion.level));
    } else {
      if (written_ == 0) {
        opening_ = opening_for(entry);
        add_text(opening_);
      }
      add_text(target_.format->write(conversion.level, written_));
      for (const SavedGame& saved : conversion.saved_games) add_text(target_.format->write_saved_game(saved));
    }
    ++written_;
  }

  /// A contest file starts with its count, and a file is written whole or not at all.
  void add_text(const std::string& text) {
    if (out_ != "-") {
      file_text_ += text;
    } else if (is_contest()) {
      contest_cases_.add(text);
    } else {
      print(text);
    }
  }

  void close_text() {
    add_text(levels_.empty() ? target_.format->closing() : target_.format->write_all(levels_, {}));
    const std::string count = is_contest() ? fmt::format("{}\n", written_) : "";
    if (out_ != "-") {
      write_file_atomically(out_, count + file_text_);
    } else if (is_contest()) {
      print(count);
      contest_cases_.print_all();
    }
  }

  void keep_to_one_contest(Entry& entry) {
    const Game& game = entry.level.game->notation().contest_game();
    if (contest_game_ == nullptr) contest_game_ = &game;
    if (contest_game_ == &game) return;
    entry.report(
        {{Harm::error, "cannot-convert",
          fmt::format("a contest file holds one game, and this one began with {}", contest_game_->name())}});
  }

  InputOptions input_{catalog};
  ThreadsOption threads_;
  BudgetOptions budget_;
  ConversionTarget target_;
  std::string out_ = "-";
  bool adds_solutions_ = false;
  bool drops_solutions_ = false;
  bool strict_ = false;

  /// For a format that is written all at once.
  std::vector<Level> levels_;
  std::string opening_;
  std::shared_ptr<const Collection> warned_of_;
  std::string file_text_;
  Spool contest_cases_;
  const Game* contest_game_ = nullptr;
  std::size_t written_ = 0;
  std::size_t refused_ = 0;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_convert_command(Catalog& catalog) {
  return std::make_unique<ConvertCommand>(catalog);
}

}  // namespace levelsmith::cli
