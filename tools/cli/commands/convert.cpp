#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/level_input.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/spool.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/game/notation.hpp"
#include "engine/search/batch.hpp"
#include "formats/write/conversion.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {
namespace {

/// Nobody expects a conversion to search for long.
constexpr std::uint64_t default_convert_states = 5'000'000;

class ConvertCommand final : public Command {
 public:
  void describe(Usage& usage) override {
    usage.details(
        "A level whose puzzle the format cannot hold is refused. A warning tells when the format's rules "
        "change the "
        "answer, and when it has no place for a detail such as the name.");
    input_.add_to(usage);
    std::vector<std::pair<std::string, const FileFormat*>> formats;
    for (const FileFormat* format : written_formats(all_games()))
      formats.emplace_back(format->about.name, format);
    usage.option("--to", target_.format, choice(formats, "FORMAT"), "The format to write").required();
    usage.flag("--solution", adds_solutions_, "Add a shortest solution to each level that has none");
    usage.flag("--no-solution", drops_solutions_, "Leave out the solutions that levels came with");
    usage.flag("--strict", strict_, "Refuse a level on a warning too");
    threads_.add_to(usage);
    budget_.add_to(usage, default_convert_states);
    usage.example("convert links.txt --to level > mine.level",
                  "Turn Snakefall links into boards that can be edited");
    usage.example("convert mine.level --to snakefall --solution", "Make links that carry a winning replay");
  }

  ExitCode run(Usage& /*usage*/) override {
    if (adds_solutions_ && drops_solutions_)
      throw InputError("--solution and --no-solution contradict each other");
    const FileFormat& format = *target_.format;
    if (adds_solutions_ && is_contest())
      throw InputError("a contest file holds no solutions; `levelsmith solve` writes its answers");
    target_.solutions = adds_solutions_    ? Solutions::all
                        : drops_solutions_ ? Solutions::none
                                           : Solutions::given;
    LevelInput input = input_.open();
    const Batch<Solver, Entry, Conversion> batch{
        .next = [&] { return input.next(); },
        .work = [this](Solver& solver, const Entry& entry,
                       const Budget& budget) { return convert_entry(solver, entry, target_, budget); },
        .was_cut_short = [](const Conversion& conversion) { return conversion.was_cut_short; },
        .finish = [this](Entry& entry, Conversion& conversion) { write(entry, conversion); }};
    threads_.run([&] { batch.run(budget_.budget()); });
    if (written_ > 0) print(format.closing());
    if (is_contest() && written_ > 0) {
      print_line(std::to_string(written_));
      contest_cases_.print_all();
    }
    if (refused_ > 0) note(fmt::format("Converted {}; refused {}.", count_text(written_, "level"), refused_));
    return exit_code_;
  }

 private:
  [[nodiscard]] bool is_contest() const { return target_.format == &contest_format(); }

  void write(Entry& entry, Conversion& conversion) {
    entry.diagnostics = std::move(conversion.diagnostics);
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
    const std::string text = target_.format->write(conversion.level, written_);
    if (is_contest()) {
      contest_cases_.add(text);
    } else {
      print(written_ == 0 ? target_.format->opening({}) + text : text);
    }
    ++written_;
  }

  void keep_to_one_contest(Entry& entry) {
    const Game& game = entry.level.game->notation().contest_game();
    if (contest_game_ == nullptr) contest_game_ = &game;
    if (contest_game_ == &game) return;
    entry.report(
        {{Harm::error, "cannot-convert",
          fmt::format("a contest file holds one game, and this one began with {}", contest_game_->name())}});
  }

  InputOptions input_;
  ThreadsOption threads_;
  BudgetOptions budget_;
  ConversionTarget target_;
  bool adds_solutions_ = false;
  bool drops_solutions_ = false;
  bool strict_ = false;

  Spool contest_cases_;
  const Game* contest_game_ = nullptr;
  std::size_t written_ = 0;
  std::size_t refused_ = 0;
  ExitCode exit_code_ = ExitCode::done;
};

}  // namespace

std::unique_ptr<Command> make_convert_command() {
  return std::make_unique<ConvertCommand>();
}

}  // namespace levelsmith::cli
