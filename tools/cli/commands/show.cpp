#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/output.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/any_win.hpp"
#include "formats/write/records.hpp"
#include "output/pictures/film.hpp"
#include "output/pictures/storyboard.hpp"
#include "output/pictures/terminal_board.hpp"

namespace levelsmith::cli {
namespace {

constexpr std::size_t largest_sheet = 1000;

std::string facts_about(const FoundLevel& found) {
  const Level& level = found.level;
  std::string text =
      fmt::format("{} {}x{}", level.game->name(), level.board.size.rows, level.board.size.cols);
  if (found.rating && found.rating->difficulty) {
    const double difficulty = *found.rating->difficulty;
    text = fmt::format("{} {:.0f}", name_of(band_of(difficulty)), difficulty);
    if (found.rating->answer.status == Status::solved)
      text += " · " + counted(found.rating->answer.length, "move");
    if (found.rating->answer.status == Status::solvable) text += " · " + bounds_text(found.rating->answer);
  } else if (found.rating) {
    text += fmt::format(" · {}", name_of(found.rating->answer.status));
  } else if (level.par) {
    text += fmt::format(" · par {}", *level.par);
  }
  return level.author.empty() ? text : text + " · by " + level.author;
}

Card card_of(const FoundLevel& found) {
  return {found.level.game, found.level.board, found.title(), facts_about(found)};
}

class ShowCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "A LEVEL is a PATH, or the id, the start of the id, or the name of a stored level. The extension of "
        "--out chooses the picture: .svg or .png of a level, or a contact sheet of several; or a .gif that "
        "plays a solution.");
    usage.list("LEVEL", arguments_, path("LEVEL"), "What to show; stdin if there is none");
    add_db_option(usage, lookup_.database, "Where to look up ids and names");
    lookup_.add_to(usage);
    usage.option("--out", output_, path(), "Write a picture to this file");
    add_format_option(usage, format_, {"text", "jsonl", "svg", "png", "gif"});
    usage.flag("--solution", shows_solution_, "Give a solution away: as moves, or in a picture step by step");
    usage.option("--width", sheet_.width, count(64, static_cast<int>(max_picture_side)),
                 "A picture's width in pixels");
    usage.option("--columns", sheet_.columns, count(1, static_cast<int>(largest_sheet)),
                 "Boards in each row of a sheet");
    usage.flag("--no-caption", hides_captions_, "Show the boards alone");
    budget_.add_to(usage);
    usage.example("show 3fa9c2", "A stored level, by the start of its id");
    usage.example("show levels/ --out sheet.png", "A contact sheet of a folder");
    usage.example("show my.level --out solution.gif", "An animation of a shortest solution");
  }

  ExitCode run(Usage& usage) override {
    if (output_ == "-") output_.reset();
    if (output_ && !usage.given("--format")) format_ = format_by_extension(*output_, {"svg", "png", "gif"});
    const bool is_text = format_ == "text" || format_ == "jsonl";
    if (!is_text && !output_ && is_terminal(Stream::out))
      throw InputError("a picture needs a file; give --out");
    const std::size_t faulty = is_text ? show_as_text() : show_as_picture();
    if (output_ && !written_.empty()) write_file_atomically(*output_, written_);
    if (faulty > 0) return ExitCode::bad_input;
    return lacks_solution_ ? ExitCode::failed : ExitCode::done;
  }

 private:
  void emit(std::string_view bytes) {
    if (output_) {
      written_ += bytes;
    } else {
      print(bytes);
    }
  }

  /// The stored solution, else the author's if it wins, else the solver's.
  std::optional<Moves> solution_of(const FoundLevel& found) {
    const Level& level = found.level;
    if (found.rating && has_win(found.rating->answer.status)) return found.rating->answer.moves;
    if (level.given_solution && replay(*level.game, level.board, *level.given_solution).wins())
      return level.given_solution;
    Solver solver;
    const Answer answer =
        best_answer(solver, *level.game, level.board, budget_.budget().started(), Want::moves);
    if (has_win(answer.status)) return answer.moves;
    note(fmt::format("{} has no solution to show: it is {}", terminal_safe(found.title()),
                     name_of(answer.status)));
    lacks_solution_ = true;
    return std::nullopt;
  }

  std::optional<std::string> solution_text(const FoundLevel& found) {
    const std::optional<Moves> moves = shows_solution_ ? solution_of(found) : std::nullopt;
    if (!moves) return std::nullopt;
    return found.level.game->notation().write_moves(found.level.board, *moves);
  }

  std::string json_of(const FoundLevel& found) {
    const Level& level = found.level;
    const Json all =
        rated_record({level_id(*level.game, level.board), level, found.rating.value_or(Rating{})});
    Json record;
    // A level from a file has not been searched, so it has only the fields before its status.
    for (auto field = all.begin(); field != all.end() && (found.rating || field.key() != "status"); ++field) {
      record[field.key()] = *field;
    }
    const auto solution = solution_text(found);
    record["solution"] = solution ? Json(*solution) : Json();
    return json_line(record);
  }

  Lines text_block(const FoundLevel& found, bool coloured) {
    Lines lines = board_lines(*found.level.game, found.level.board, {.coloured = coloured});
    if (!hides_captions_) {
      const Card card = card_of(found);
      const std::string title = terminal_safe(card.title);
      lines.insert(lines.begin(),
                   {coloured ? "\x1b[1m" + title + "\x1b[0m" : title, terminal_safe(card.detail)});
    }
    if (const auto solution = solution_text(found)) lines.push_back("solution: " + *solution);
    return lines;
  }

  std::size_t show_as_text() {
    const bool coloured = !output_ && wants_colour(Stream::out);
    const int columns = !output_ && is_terminal(Stream::out) ? terminal_columns(Stream::out) : 0;
    std::vector<Lines> row;
    bool is_first = true;
    const auto print_row = [&] {
      if (!row.empty() && !std::exchange(is_first, false)) emit("\n");
      for (const std::string& line : side_by_side(std::exchange(row, {}), columns)) emit(line + '\n');
    };
    const std::size_t faulty = lookup_.for_each(arguments_, [&](const FoundLevel& found) {
      if (format_ == "jsonl") return emit(json_of(found));
      Lines block = text_block(found, coloured);
      if (!fits_beside(row, block, columns) || std::ssize(row) == sheet_.columns) print_row();
      row.push_back(std::move(block));
    });
    print_row();
    return faulty;
  }

  std::size_t show_as_picture() {
    const bool plays = format_ == "gif" || shows_solution_;
    std::vector<FoundLevel> levels;
    const std::size_t faulty = lookup_.for_each(arguments_, [&](FoundLevel& found) {
      if (plays && !levels.empty())
        throw InputError("a picture of a solution shows one level, but there are more");
      if (levels.size() == largest_sheet)
        throw InputError(fmt::format("a sheet holds {} levels at most", largest_sheet));
      levels.push_back(std::move(found));
    });
    if (levels.empty()) throw InputError("there is no level to draw");
    std::vector<Card> cards;
    cards.reserve(levels.size());
    for (const FoundLevel& found : levels)
      cards.push_back(hides_captions_ ? Card{found.level.game, found.level.board} : card_of(found));
    if (plays) {
      const std::optional<Moves> moves = solution_of(levels.front());
      if (!moves) return faulty;
      if (format_ == "gif") {
        emit(film_bytes(cards.front(), *moves, sheet_.width));
        return faulty;
      }
      cards = storyboard(cards.front(), *moves);
    }
    const Picture picture = Sheet(cards, sheet_).picture();
    emit(format_ == "svg" ? svg_bytes(picture) : png_bytes(picture));
    return faulty;
  }

  std::vector<std::string> arguments_;
  LevelLookup lookup_{catalog};
  std::optional<std::string> output_;
  std::string format_;
  SheetOptions sheet_;
  BudgetOptions budget_;
  bool shows_solution_ = false;
  bool hides_captions_ = false;

  /// What will go to the output file.
  std::string written_;
  bool lacks_solution_ = false;
};

}  // namespace

std::unique_ptr<Command> make_show_command(Catalog& catalog) {
  return std::make_unique<ShowCommand>(catalog);
}

}  // namespace levelsmith::cli
