#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <ranges>
#include <thread>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/play/screen.hpp"
#include "cli/play/session.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/notation.hpp"
#include "formats/write/records.hpp"

namespace levelsmith::cli {
namespace {

/// The part of a board that fits the screen, kept round the mover.
TerminalStyle play_style(const Session& session, Size screen) {
  constexpr int lines_of_text = 8;
  const Size board = session.level().board.size;
  const Size shown{std::clamp(screen.rows - lines_of_text, 1, board.rows),
                   std::clamp((screen.cols - 2) / 2, 1, board.cols)};
  const std::optional<Element> mover = session.mover();
  const Cell focus = mover ? mover->cells.front() : Cell{};
  const Cell corner{std::clamp(focus.row - shown.rows / 2, 0, board.rows - shown.rows),
                    std::clamp(focus.col - shown.cols / 2, 0, board.cols - shown.cols)};
  TerminalStyle style{.coloured = wants_colour(Stream::out),
                      .spaced = true,
                      .in_play = !session.is_won(),
                      .window = {{corner, shown}}};
  if (mover && !session.mover_name().empty()) style.highlighted = {focus};
  return style;
}

class PlayCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "A LEVEL is a PATH, or the id, the start of the id, or the name of a stored level. Keys: arrows or W "
        "A S D move; Space, Tab or 1 to 8 choose who moves; Z undoes; R restarts; H hints; N and P go to the "
        "next and the previous level; Q quits, and prints the moves made.");
    usage.list("LEVEL", arguments_, path("LEVEL"), "What to play; stdin if there is none");
    add_db_option(usage, lookup_.database, "Where to look up ids and names");
    lookup_.add_to(usage);
    usage.flag("--save", saves_,
               "Write each win into the level's file, as its solution, unless that wins as quickly");
    usage.option("--moves", moves_,
                 Value<std::string>{{.placeholder = "MOVES", .is_text = true},
                                    [](std::string_view typed) { return std::string(typed); }},
                 "Make these moves without a terminal, and print the position reached");
    add_format_option(usage, format_, {"text", "jsonl"});
    budget_.add_to(usage, 3'000'000);
    usage.example("play 3fa9c2", "A stored level, by the start of its id");
    usage.example("play pack.txt", "Each level of a file in turn");
    usage.example("play my.txt --level 3 --moves rrul --format jsonl", "What four moves lead to");
  }

  ExitCode run(Usage& /*usage*/) override {
    if (!moves_ && format_ != "text") throw InputError("--format is for the position that --moves reaches");
    levels_ = lookup_.all(arguments_);
    for (const FoundLevel& found : levels_) {
      if (saves_ && found.file().empty())
        throw InputError(fmt::format("--save: {} is in no file", found.title()));
    }
    if (moves_) return play_given(*moves_);
    play(Screen(arguments_.empty() || std::ranges::count(arguments_, "-") > 0));
    for (const auto& [index, attempt] : attempts_) {
      const Level& level = levels_[index].level;
      if (attempt.moves.empty()) continue;
      print_line(fmt::format("Moves in {}: {}", title_of(index),
                             level.game->notation().write_moves(level.board, attempt.moves)));
    }
    for (const auto& [index, attempt] : attempts_) {
      if (attempt.wins)
        print_line(fmt::format("Solved {} in {}.", title_of(index), counted(attempt.moves.size(), "move")));
    }
    if (saves_) save_wins();
    return ExitCode::done;
  }

 private:
  struct Attempt {
    Moves moves;
    bool wins = false;
  };

  ExitCode play_given(std::string_view typed) {
    for (std::size_t index = 0; index < levels_.size(); ++index) {
      const Level& level = levels_[index].level;
      const Reached reached = play_typed(level, typed);
      attempts_[index] = {reached.moves, reached.outcome == Outcome::won};
      if (format_ == "jsonl") {
        print(reached_line(level, reached));
        continue;
      }
      print_line(fmt::format("{}{}: {} after {}", index > 0 ? "\n" : "", title_of(index),
                             reached.outcome_name(), counted(reached.moves.size(), "move")));
      for (const std::string& line : board_lines(*level.game, reached.position,
                                                 {.coloured = wants_colour(Stream::out), .spaced = true}))
        print_line(line);
    }
    if (saves_) save_wins();
    return ExitCode::done;
  }

  /// From the last, since a new line moves the levels below it.
  void save_wins() const {
    for (const auto& [index, attempt] : attempts_ | std::views::reverse) {
      if (!attempt.wins) continue;
      Level solved = levels_[index].level;
      if (const auto& given = solved.given_solution) {
        const Replay played = replay(*solved.game, solved.board, *given);
        if (played.wins() && played.moves_tried <= attempt.moves.size()) {
          note(fmt::format("Kept the solution of {}, which takes {}.", title_of(index),
                           counted(played.moves_tried, "move")));
          continue;
        }
      }
      solved.given_solution = attempt.moves;
      levels_[index].change_in_file(solved, catalog);
      note(fmt::format("Saved the solution of {} in {}.", title_of(index),
                       terminal_safe(levels_[index].file())));
    }
  }

  void play(const Screen& screen) {
    constexpr int end_of_input = 4;
    Session session(levels_.front(), budget_.budget());
    for (;;) {
      draw(screen, session, session.position(), session.message());
      int key = screen.read_key();
      if (key >= 'A' && key <= 'Z') key += 'a' - 'A';
      if (key == key_closed || key == end_of_input || key == 'q') return;
      const bool goes_on = key == 'n' || (key == '\n' && session.is_won());
      if (goes_on && index_ + 1 < levels_.size()) {
        session = Session(levels_[++index_], budget_.budget());
      } else if (key == 'p' && index_ > 0) {
        session = Session(levels_[--index_], budget_.budget());
      } else {
        act(screen, session, key);
      }
      Attempt& best = attempts_[index_];
      if (!best.wins || (session.is_won() && session.move_count() < best.moves.size()))
        best = {session.moves(), session.is_won()};
    }
  }

  void act(const Screen& screen, Session& session, int key) const {
    constexpr int backspace = 0x7f;
    constexpr std::array letters{'w', 'd', 's', 'a'};
    for (const Direction direction : all_directions) {
      if (key == key_up + index_of(direction) || key == letters[index_of(direction)])
        animate(screen, session, index_of(direction));
    }
    const std::vector<Control>& controls = session.level().game->about().controls;
    for (int control = step_count; control < std::ssize(controls); ++control) {
      if (key == controls[control].letter) return animate(screen, session, control);
    }
    if (key == 'z' || key == 'u' || key == backspace) session.undo();
    if (key == 'r') session.restart();
    if (key == ' ' || key == '\t') session.select_next();
    if (key >= '1' && key <= '8') session.select(key - '1');
    if (key == 'h') {
      if (is_terminal(Stream::out)) draw(screen, session, session.position(), "Thinking...");
      session.hint();
    }
  }

  void animate(const Screen& screen, Session& session, int control) const {
    using namespace std::chrono_literals;
    const std::size_t moves_before = session.move_count();
    const std::vector<Board> frames = session.move(control);
    if (!is_terminal(Stream::out)) return;
    for (const Board& frame : frames) {
      draw(screen, session, frame, {});
      const bool is_fatal = &frame == &frames.back() && session.move_count() == moves_before;
      std::this_thread::sleep_for(is_fatal ? 300ms : 45ms);
    }
  }

  void draw(const Screen& screen, const Session& session, const Board& board,
            const std::string& message) const {
    const Level& level = session.level();
    std::string status = fmt::format("moves {}", session.move_count());
    if (const auto par = session.par()) status += fmt::format("   par {}", *par);
    const bool has_choice = !session.mover_name().empty() && !session.is_won();
    if (has_choice) status += "   moving " + session.mover_name();
    const std::string place =
        levels_.size() > 1 ? fmt::format(" ({} of {})", index_ + 1, levels_.size()) : "";

    TerminalStyle style = play_style(session, screen.size());
    if (board != session.position()) style.highlighted.clear();
    Lines lines{fmt::format("{}: {}{}", level.game->about().title, title_of(index_), place), status, ""};
    for (const std::string& line : board_lines(*level.game, board, style)) lines.push_back(line);
    std::string keys = has_choice ? "space switch  " : "";
    for (const Control& control : level.game->about().controls | std::views::drop(step_count))
      keys += fmt::format("{} {}  ", control.letter, control.name);
    lines.insert(lines.end(), {"", message,
                               fmt::format("arrows move  {}z undo  r restart  h hint  {}q quit", keys,
                                           levels_.size() > 1 ? "n/p level  " : "")});
    screen.draw(lines);
  }

  [[nodiscard]] std::string title_of(std::size_t index) const {
    return shortened(levels_[index].title(), 48);
  }

  std::vector<std::string> arguments_;
  LevelLookup lookup_{catalog};
  BudgetOptions budget_;
  std::vector<FoundLevel> levels_;
  std::size_t index_ = 0;
  bool saves_ = false;
  std::optional<std::string> moves_;
  std::string format_;
  /// For each level, the shortest win, or else the latest moves.
  std::map<std::size_t, Attempt> attempts_;
};

}  // namespace

std::unique_ptr<Command> make_play_command(Catalog& catalog) {
  return std::make_unique<PlayCommand>(catalog);
}

}  // namespace levelsmith::cli
