#include "formats/playtests/playtest_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <span>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/csv.hpp"
#include "formats/playtests/cell_numbers.hpp"

namespace levelsmith {
namespace {

bool cell_is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(cell)) != words.end();
}

bool is_blank_cell(std::string_view cell) {
  return cell_is_one_of(cell, {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "dnf"});
}

struct Heading {
  char separator;
  /// How many rows that are not blank stand above it.
  std::size_t position;
  CsvRow row;
  PlaytestColumns columns;
};

/// The first row that names a level and a measure, by whichever separator makes it so.
Heading find_heading(std::string_view text, const std::string& file, std::string_view wanted) {
  constexpr std::size_t most_title_rows = 30;
  CsvRow widest;
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<CsvRow> rows = read_csv_rows(text, separator, most_title_rows).rows;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      PlaytestColumns columns(rows[i].cells, wanted);
      if (!columns.levels.empty() && !columns.measures.empty())
        return {separator, i, rows[i], std::move(columns)};
      if (rows[i].cells.size() > widest.cells.size()) widest = rows[i];
    }
  }
  if (widest.cells.empty()) throw InputError(terminal_safe(file) + " is empty");
  const std::string lack =
      PlaytestColumns(widest.cells, wanted).levels.empty() ? R"(no column is headed "level", "id" or "name")"
      : wanted.empty()
          ? R"(no column is headed "seconds", "attempts" or "rating", or "played" beside "solved", and --measure names no other)"
          : fmt::format("no column is headed \"{}\"", shortened(wanted, 40));
  throw InputError(fmt::format("{}:{}: {}; the headings are: {}", terminal_safe(file), widest.line, lack,
                               shortened(fmt::format("{}", fmt::join(widest.cells, ", ")), 120)));
}

class PlaytestReader {
 public:
  PlaytestReader(const std::string& file, Heading heading) : file_(file), heading_(std::move(heading)) {}

  PlaytestFile read(std::string_view text) {
    auto [rows, unclosed_quote] = read_csv_rows(text, heading_.separator, SIZE_MAX);
    if (unclosed_quote != 0) fail(unclosed_quote, "a quotation mark is never closed");
    rows.erase(rows.begin(), rows.begin() + heading_.position);
    // Files that were joined end to end repeat their heading.
    std::erase_if(rows, [&](const CsvRow& row) { return row.cells == heading_.row.cells; });
    choose_measure(rows);
    PlaytestFile playtests{column_.measure, heading_.row.cells[column_.index]};
    for (const CsvRow& row : rows) {
      if (row.cells.size() > heading_.row.cells.size()) {
        fail(row.line,
             fmt::format(
                 "there are {} cells under {} headings; put quotes around a cell that holds the separator",
                 row.cells.size(), heading_.row.cells.size()));
      }
      const bool has_no_counts =
          column_.measure == Measure::failures &&
          (row.cell(column_.index) == "0" || is_blank_cell(row.cell(*heading_.columns.solved)));
      if (is_blank_cell(row.cell(column_.index)) || has_no_counts) {
        ++playtests.rows_without_result;
      } else {
        playtests.rows.push_back(read_row(row));
      }
    }
    return playtests;
  }

 private:
  [[noreturn]] void fail(int line, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", terminal_safe(file_), line, cause));
  }

  [[noreturn]] void fail_at(const CsvRow& row, std::size_t column, std::string_view cause) const {
    fail(row.line, fmt::format(R"("{}" under "{}" {})", shortened(row.cell(column), 40),
                               shortened(heading_.row.cell(column), 40), cause));
  }

  void choose_measure(std::span<const CsvRow> rows) {
    const std::vector<MeasureColumn>& measures = heading_.columns.measures;
    const auto filled = std::ranges::find_if(measures, [&](const MeasureColumn& column) {
      return !std::ranges::all_of(rows,
                                  [&](const CsvRow& row) { return is_blank_cell(row.cell(column.index)); });
    });
    column_ = filled != measures.end() ? *filled : measures.front();

    // One cell that shows the decimal mark settles it for the column; cells that disagree each stand alone.
    std::string marks;
    bool has_comma = false;
    for (const CsvRow& row : rows) {
      const std::string_view cell = row.cell(column_.index);
      const std::optional<char> mark = decimal_mark_in(folded(cell));
      if (mark && marks.find(*mark) == std::string::npos) marks += *mark;
      has_comma |= cell.find(',') != std::string_view::npos;
    }
    if (marks.size() == 1) decimal_mark_ = marks.front();
    // Only where decimals take a point do spreadsheets separate with commas.
    if (marks.empty() && heading_.separator == ',' && !has_comma) decimal_mark_ = '.';
  }

  [[nodiscard]] double value_in(const CsvRow& row) const {
    const std::string_view cell = row.cell(column_.index);
    try {
      const double value = column_.measure == Measure::time
                               ? seconds_in_cell(cell, decimal_mark_, column_.unit)
                               : number_in_cell(cell, decimal_mark_);
      if (value < 0 && column_.measure != Measure::rating) throw InputError("is negative");
      return value;
    } catch (const InputError& error) {
      fail_at(row, column_.index, error.what());
    }
  }

  /// A count is whole, so a point or a comma in it can only group thousands.
  [[nodiscard]] double count_in(const CsvRow& row, std::size_t column) const {
    const std::string_view cell = row.cell(column);
    try {
      const double count = number_in_cell(
          cell, decimal_mark_in(cell).value_or(cell.find(',') != std::string_view::npos ? '.' : ','));
      if (count < 0 || count != std::floor(count)) throw InputError("is not a count");
      return count;
    } catch (const InputError& error) {
      fail_at(row, column, error.what());
    }
  }

  /// Empty where there is no such column, or the cell is blank.
  [[nodiscard]] std::optional<bool> truth_in(const CsvRow& row, std::optional<std::size_t> column) const {
    if (!column || is_blank_cell(row.cell(*column))) return std::nullopt;
    const std::string_view cell = row.cell(*column);
    if (cell_is_one_of(cell, {"yes", "y", "true", "t", "x"})) return true;
    if (cell_is_one_of(cell, {"no", "n", "false", "f"})) return false;
    try {
      return number_in_cell(cell, std::nullopt) != 0;
    } catch (const InputError&) {
      fail_at(row, *column, "is not yes, no or a number");
    }
  }

  [[nodiscard]] PlaytestRow read_row(const CsvRow& row) const {
    const PlaytestColumns& columns = heading_.columns;
    PlaytestRow playtest{.line = row.line};
    for (const std::size_t column : columns.levels) {
      if (!row.cell(column).empty()) playtest.level_keys.emplace_back(row.cell(column));
    }
    if (columns.player) playtest.player = folded(row.cell(*columns.player));
    if (playtest.player.ends_with('.')) playtest.player.pop_back();
    if (columns.collection) playtest.collection = folded(row.cell(*columns.collection));
    if (column_.measure == Measure::failures) {
      playtest.plays = count_in(row, column_.index);
      const double wins = count_in(row, *columns.solved);
      if (wins > playtest.plays) fail_at(row, *columns.solved, "is more than the plays");
      playtest.value = playtest.plays > 0 ? 1 - wins / playtest.plays : 0;
      return playtest;
    }
    playtest.value = value_in(row);
    // A rating is the player's whole conclusion, however the go ended.
    playtest.is_cut_short = column_.measure != Measure::rating &&
                            (truth_in(row, columns.solved) == false || truth_in(row, columns.hints) == true);
    return playtest;
  }

  const std::string& file_;
  Heading heading_;
  MeasureColumn column_;
  std::optional<char> decimal_mark_;
};

}  // namespace

PlaytestFile parse_playtests(std::string_view text, const std::string& file, std::string_view wanted) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(terminal_safe(file) +
                     " is not UTF-8 text (is it UTF-16, or a workbook?); save it as \"CSV UTF-8\"");
  }
  return PlaytestReader(file, find_heading(text, file, wanted)).read(text);
}

}  // namespace levelsmith
