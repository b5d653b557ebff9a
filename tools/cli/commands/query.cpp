#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_output.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/game_files.hpp"
#include "formats/write/contest_file.hpp"
#include "formats/write/level_file.hpp"
#include "formats/write/records.hpp"

namespace levelsmith::cli {
namespace {

constexpr std::string_view query_table_layout =
    "{:16}  {:17}  {:>7}  {:>6}  {:>9}  {:>10}  {:>10}  {:11}  {}";

std::string query_table_header() {
  return fmt::format(query_table_layout, "id", "game", "size", "length", "branching", "states", "difficulty",
                     "band", "name and tags");
}

std::string query_table_row(const RatedLevel& rated, const db::Marks& marks) {
  const Rating& rating = rated.rating;
  const Size size = rated.level.board.size;
  std::string words = rated.level.name.empty() ? "" : fmt::format("\"{}\" ", shortened(rated.level.name, 40));
  words += fmt::to_string(fmt::join(rating.tags, " "));
  if (marks.decision != db::Decision::none) words += fmt::format(" ({})", name_of(marks.decision));
  for (const std::string& label : marks.labels) words += " #" + label;
  const std::string row = fmt::format(
      query_table_layout, terminal_safe(rated.id), game_caption(*rated.level.game, 17),
      fmt::format("{}x{}", size.rows, size.cols),
      has_win(rating.answer.status)
          ? fmt::format("{}{}", rating.answer.status == Status::solvable ? "<=" : "",
                        rating.answer.best_length())
          : "-",
      fmt::format("{:.2f}", rating.metrics.branching()),
      fmt::format("{}{}", rating.metrics.exact ? "" : ">", rating.metrics.states),
      rating.difficulty ? fmt::format("{}{:.1f}", rating.is_estimate() ? "~" : "", *rating.difficulty) : "-",
      rating.difficulty ? name_of(band_of(*rating.difficulty)) : name_of(rating.answer.status),
      terminal_safe(words));
  return std::string(trimmed_right(row));
}

std::string marked_line(const RatedLevel& rated, const db::Marks& marks) {
  Json record = rated_record(rated);
  if (marks.decision != db::Decision::none) record["mark"] = name_of(marks.decision);
  if (!marks.labels.empty()) record["labels"] = marks.labels;
  return json_line(record);
}

class QueryCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    add_db_option(usage, file_);
    add_stored_games(usage, catalog, file_);
    add_filter_options(usage, query_.filter, catalog);
    add_status_option(usage, query_.filter);
    usage
        .comma_list("--sort", query_.sort,
                    Value<db::SortKey>{{"FIELD[:desc]", db::sort_fields()}, db::parse_sort_key},
                    "Sort by these fields")
        .shown_default("the order of storing");
    usage.option("--limit", query_.limit, count<std::uint64_t>(), "The most levels to print")
        .shown_default("no limit");
    add_format_option(usage, format_, output_.after({"table", "jsonl", "csv", "level", "contest"}));
    usage.example("query --difficulty 40..60 --sort length:desc --limit 20", "The 20 longest medium levels");
    usage.example("query --game snakebird --band hard,expert --tag needs-fall --format level > hard.level",
                  "Export levels as a level file");
  }

  ExitCode run(Usage& /*usage*/) override {
    const db::Store store(file_, db::Access::read, catalog);
    if (query_.sort.empty()) query_.filter.like_count = query_.limit.value_or(query_.filter.like_count);
    if (format_ == "csv") print(csv_header());
    store.in_snapshot([&] {
      if (format_ == "contest") print_line(std::to_string(count_contest_cases(store)));
      store.for_each(query_, [&](const RatedLevel& rated) { print_match(rated, store.marks_of(rated.id)); });
    });
    output_.finish();
    if (!printed_any_ && query_.limit != 0 && (format_ == "table" || is_terminal(Stream::err))) {
      note(fmt::format("No level matches; `levelsmith stats` shows what {} holds.", terminal_safe(file_)));
    }
    return ExitCode::done;
  }

 private:
  void print_match(const RatedLevel& rated, const db::Marks& marks) {
    const bool is_first = !std::exchange(printed_any_, true);
    if (format_ == "jsonl") {
      print(marked_line(rated, marks));
    } else if (format_ == "csv") {
      print(csv_record(rated));
    } else if (output_.prints(format_)) {
      output_.add(rated.level, format_);
    } else if (format_ == "contest") {
      print(contest_case(rated.level));
    } else {
      if (is_first) print_line(query_table_header());
      print_line(query_table_row(rated, marks));
    }
  }

  /// A pass of its own, so that nothing is printed unless all of it can be.
  [[nodiscard]] std::uint64_t count_contest_cases(const db::Store& store) const {
    std::uint64_t cases = 0;
    const Game* game = nullptr;
    store.for_each(query_, [&](const RatedLevel& rated) {
      if (cases++ == 0) game = rated.level.game;
      if (game != rated.level.game) throw InputError("a contest file holds one game; choose it with --game");
      if (const Game& read_as = game->notation().contest_game(); &read_as != game) {
        throw InputError(
            fmt::format("a contest file is played by the rules of {}, not {}; use --format level",
                        read_as.name(), game->name()));
      }
      if (const auto obstacle = contest_obstacle(rated.level)) {
        throw InputError(fmt::format("level {}: {}; use --format level", rated.id, *obstacle));
      }
    });
    return cases;
  }

  std::string file_;
  std::string format_;
  LevelOutput output_{catalog};
  db::Query query_;
  bool printed_any_ = false;
};

}  // namespace

std::unique_ptr<Command> make_query_command(Catalog& catalog) {
  return std::make_unique<QueryCommand>(catalog);
}

}  // namespace levelsmith::cli
