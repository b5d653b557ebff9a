// A table of records, below a heading that names its columns. It runs to the end of the file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "formats/csv.hpp"
#include "formats/records/record.hpp"

namespace levelsmith {
namespace {

struct TableHeading {
  /// In lower case.
  std::vector<std::string> columns;
  char separator = ',';
  bool has_blank_after_separator = false;

  [[nodiscard]] Fields record_of(const CsvRow& row) const {
    Fields record = Fields::object();
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (!row.cells[i].empty()) record[columns[i]] = csv_text(row.cells[i]);
    }
    return record;
  }
};

std::optional<TableHeading> table_heading(std::string_view text) {
  const std::string heading = lower_case(text);
  if (heading.find("board") == std::string::npos) return std::nullopt;
  for (const char separator : {',', ';', '\t', '|'}) {
    for (CsvRow& row : read_csv_rows(heading, separator, 1).rows) {
      for (std::string& name : row.cells) {
        if (name == "boardextra" || name == "board extra" || name == "board-extra") name = "board_extra";
      }
      const auto has = [&](std::string_view name) { return std::ranges::count(row.cells, name) == 1; };
      if (has("board") && (has("id") || has("game") || has("name")))
        return {{std::move(row.cells), separator,
                 heading.find(std::string{separator, ' '}) != std::string::npos}};
    }
  }
  return std::nullopt;
}

class TableReader {
 public:
  explicit TableReader(Input& input) : input_(input) {}

  std::optional<Entry> operator()() {
    std::optional<Line> first = input_.lines.next();
    while (first && is_no_record(*first)) first = input_.lines.next();
    if (!first) return std::nullopt;
    Span span{first->offset - first->indent.size(), first->span().end};
    std::string text(first->whole());
    const int line = first->number;
    const CsvRow row = take_row(text, span, line);
    if (row.cells.size() > heading_.columns.size())
      throw BadRecord(
          "this row has more cells than the heading; put quotes around a cell that holds the separator",
          line);

    const Fields record = heading_.record_of(row);
    Draft draft = draft_of_record(record, line, input_.syntax);
    restore_leading_blanks(record.value("board", ""), text, draft);
    draft.layout = {.format = &csv_format(), .whole = span, .heading = heading_span_};
    // Only the size shows that a file was cut off between two rows of its last board.
    const Line size = draft.keep(record.value("rows", "") + "x" + record.value("cols", ""), line);
    if (const auto announced = parse_size_line(size.text)) draft.size = {*announced, size};
    return entry_of_rows(draft, input_);
  }

 private:
  bool is_no_record(const Line& line) {
    const Syntax& syntax = input_.syntax;
    if (auto heading = table_heading(line.whole())) {
      heading_ = std::move(*heading);
      heading_span_ = {line.offset - line.indent.size(), line.span().end};
      return true;
    }
    // Where semicolons separate, one at the start of a row with more of them follows an empty cell.
    const bool starts_empty =
        heading_.separator == ';' && line.text.starts_with(';') &&
        (line.text.find(';', 1) != std::string_view::npos || heading_.columns.size() == 2);
    return syntax.kind_of(line.text) == LineKind::blank || line.text.starts_with("```") ||
           (syntax.is_comment(line.text) && !starts_empty);
  }

  /// With the further lines that a quoted cell takes.
  CsvRow take_row(std::string& text, Span& span, int line) {
    constexpr int most_lines_of_row = 100;
    const LineReader::Mark below = input_.lines.mark();
    CsvRows read = read_csv_rows(text, heading_.separator, 1);
    while (read.unclosed_quote != 0) {
      const auto more = input_.lines.next();
      if (!more || more->number - line == most_lines_of_row) {
        input_.lines.rewind(below);
        throw BadRecord("a quotation mark is never closed", line);
      }
      span.end = more->span().end;
      read = read_csv_rows(text.append("\n").append(more->whole()), heading_.separator, 1);
    }
    return read.rows.empty() ? CsvRow{} : std::move(read.rows.front());
  }

  /// Cells come trimmed, but in some games the blanks that a board starts with are tiles.
  void restore_leading_blanks(const std::string& board, const std::string& text, Draft& draft) const {
    const Game* named = named_game(draft, input_);
    if (!has_blank_tile(named != nullptr ? *named : input_.syntax.guess_game(board))) return;
    std::string before = text.substr(0, text.find(board));
    if (heading_.has_blank_after_separator && before.ends_with(' ') && !trimmed_right(before).ends_with('"'))
      before.pop_back();
    Line& first = draft.rows.front();
    first = draft.keep(before.substr(before.find_last_not_of(' ') + 1).append(first.text), first.number);
  }

  Input& input_;
  TableHeading heading_;
  Span heading_span_;
};

/// The cells of a row as they are typed, with their quotes and the blanks around them.
std::vector<std::string> typed_cells(std::string_view row, char separator) {
  std::vector<std::string> cells(1);
  bool in_quotes = false;
  for (const char c : row) {
    if (c == separator && !in_quotes) {
      cells.emplace_back();
      continue;
    }
    cells.back() += c;
    in_quotes ^= c == '"' && trimmed(cells.back()).starts_with('"');
  }
  return cells;
}

std::string cell_text(const Fields& field, char separator) {
  if (field.is_null() || field.is_discarded()) return {};
  if (field.is_number()) return field.dump();
  const std::string cell =
      csv_field(field.is_string() ? field.get<std::string>()
                                  : fmt::to_string(fmt::join(field.get<std::vector<std::string>>(), "/")));
  return cell.find(separator) == std::string::npos || cell.starts_with('"') ? cell : '"' + cell + '"';
}

/// The row with the cells that differ between two records. A column that the table lacks is added to its
/// heading.
std::string changed_row(std::string_view row, const Fields& old, const Fields& record, Span heading_span,
                        TextEdit& text) {
  TableHeading heading = table_heading(text[heading_span]).value_or(TableHeading{});
  const std::string between(1, heading.separator);
  const std::string lead(heading.has_blank_after_separator ? 1 : 0, ' ');
  std::vector<std::string> names = typed_cells(text[heading_span], heading.separator);
  std::vector<std::string> cells = typed_cells(row, heading.separator);
  const auto put = [&](std::vector<std::string>& line, std::size_t column, const std::string& cell) {
    line.resize(std::max(line.size(), column + 1));
    line[column] = (column > 0 ? lead : "") + cell;
  };
  for (const auto& [name, field] : record.items()) {
    if (old.contains(name) && old[name] == field) continue;
    const std::string cell = cell_text(field, heading.separator);
    const std::size_t column = std::ranges::find(heading.columns, name) - heading.columns.begin();
    if (column == heading.columns.size() && cell.empty()) continue;
    if (column == heading.columns.size()) put(names, column, heading.columns.emplace_back(name));
    put(cells, column, cell);
  }
  if (row.empty()) cells.resize(std::max(cells.size(), names.size()));
  text.replace(heading_span, fmt::to_string(fmt::join(names, between)));
  return fmt::to_string(fmt::join(cells, between));
}

Fields record_in_table(const TextLayout& layout, const TextEdit& text) {
  const TableHeading heading = table_heading(text[layout.heading]).value_or(TableHeading{});
  return heading.record_of(read_csv_rows(std::string(text[layout.whole]), heading.separator, 1).rows.at(0));
}

struct CsvFormat final : FileFormat {
  CsvFormat() : FileFormat({"", "a CSV table", {".csv"}}) {}

  bool opens(Input& input) const override {
    const Line line = input.lines.next().value_or(Line{});
    return table_heading(line.whole()) && input.syntax.kind_of(line.text) == LineKind::other;
  }

  EntrySource reader(Input& input) const override { return TableReader(input); }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    const TextLayout& layout = *entry.layout;
    const Fields old = record_in_table(layout, text);
    text.replace(layout.whole, changed_row(text[layout.whole], old, changed_record(old, entry.level, change),
                                           layout.heading, text));
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    if (last == nullptr) {
      TextEdit heading("game,name,board");
      const std::string row = changed_row({}, {}, record_like({}, {}, change), heading.line_at(0), heading);
      return text.add_paragraph(fmt::format("{}\n{}\n", heading.result(), row));
    }
    const TextLayout& layout = *last->layout;
    const Fields record = record_like(record_in_table(layout, text), last->level, change);
    text.insert(text.next_line(layout.whole.end), changed_row({}, {}, record, layout.heading, text) + '\n');
  }
};

}  // namespace

const FileFormat& csv_format() {
  static const CsvFormat format;
  return format;
}

}  // namespace levelsmith
