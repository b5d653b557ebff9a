#include "formats/read/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "formats/csv.hpp"
#include "formats/read/tiled.hpp"

namespace levelsmith {

namespace {

using Fields = nlohmann::json;

/// Given as a list, or as one text with `/` between them.
std::vector<std::string> lines_in(const Fields& record, const char* name, int line) {
  const auto field = record.find(name);
  if (field == record.end() || field->is_null()) return {};
  if (field->is_array() && std::ranges::all_of(*field, &Fields::is_string)) return *field;
  if (!field->is_string()) throw BadRecord(fmt::format("'{}' has to be a list of strings", name), line);
  std::vector<std::string> parts(1);
  for (const char c : field->get_ref<const std::string&>()) {
    if (c != '/') {
      parts.back() += c;
    } else if (parts.size() <= max_board_side) {
      parts.emplace_back();
    }
  }
  return parts;
}

Draft draft_of(const Fields& record, int line, const Syntax& syntax) {
  Draft draft{.format = Format::record, .start = {line, 1}};
  for (const std::string_view key : level_keys) {
    const auto field = record.find(key);
    if (field == record.end() || field->is_null()) continue;
    if (key == "requires") {
      const std::vector<std::string> tags = lines_in(record, "requires", line);
      draft.add_key(key, fmt::to_string(fmt::join(tags, " ")), line);
    } else if (field->is_structured()) {
      throw BadRecord(fmt::format("'{}' has to be a string or a number", key), line);
    } else {
      draft.add_key(key, field->is_string() ? field->get<std::string>() : field->dump(), line);
    }
  }
  for (std::string& extra : lines_in(record, "board_extra", line)) {
    if (syntax.kind_of(extra) != LineKind::key) throw BadRecord("'board_extra' has to hold key lines", line);
    draft.keys.push_back(draft.keep(std::move(extra), line));
  }
  for (std::string& row : lines_in(record, "board", line))
    draft.rows.push_back(draft.keep(std::move(row), line));
  if (draft.rows.empty()) throw BadRecord("this record has no 'board'", line);
  return draft;
}

Entry entry_of_object(const Fields& object, int line, Input& input) {
  if (is_tiled_map(object)) return entry_of_tiled_map(object, line, input);
  Draft draft = draft_of(object, line, input.syntax);
  return entry_of_rows(draft, input);
}

Fields parse_record(std::string_view text, int line) {
  try {
    return Fields::parse(text);
  } catch (const Fields::exception& error) {
    // The library's own words for the place count from the record, not from the file.
    const std::string_view what = error.what();
    const auto* syntax = dynamic_cast<const Fields::parse_error*>(&error);
    const std::string_view before = trimmed_right(text.substr(0, syntax != nullptr ? syntax->byte : 0));
    throw BadRecord("this is not valid JSON: " + shortened(what.substr(what.find(" - ") + 3), 100),
                    line + static_cast<int>(std::ranges::count(before, '\n')));
  }
}

bool starts_like_json(std::string_view text) {
  for (const char optional : {',', '['}) {
    if (text = trimmed(text); text.starts_with(optional)) text.remove_prefix(1);
  }
  text = trimmed(text);
  return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

/// 0 at the end of the file.
char take_byte(LineReader& lines) {
  const std::string_view bytes = lines.ahead(2);
  if (bytes.empty()) return '\0';
  lines.skip(1, bytes[0] == '\n' || (bytes[0] == '\r' && bytes != "\r\n") ? 1 : 0);
  return bytes[0] == '\0' ? '?' : bytes[0];
}

/// The parser cannot pause within a pack, so each object is cut out for it. This takes the rest of one, and
/// is true if it stopped instead at the start of a pack's list.
bool take_object(LineReader& lines, std::string& text) {
  bool in_string = false;
  bool is_first_line = true;
  std::string last_string;
  for (int depth = 1; depth > 0;) {
    const char c = take_byte(lines);
    if (c == '\0') break;
    text += c;
    if (c == '\n') {
      // A line of JSONL that was cut short must not swallow the lines below.
      if (std::exchange(is_first_line, false) && lines.ahead(1) == "{") break;
      in_string = false;
    } else if (c == '"') {
      in_string = !in_string;
      if (in_string) last_string.clear();
    } else if (in_string) {
      last_string += c;
      if (c == '\\') text += take_byte(lines);
    } else if (c == '[' && depth == 1 && last_string == "levels") {
      return true;
    } else if (c == '{' || c == '}') {
      depth += c == '{' ? 1 : -1;
    }
  }
  return false;
}

}  // namespace

std::optional<Entry> RecordReader::next(Input& input) {
  while (!open_.empty() || starts_like_json(input.lines.ahead(64))) {
    if (auto entry = next_json(input)) return entry;
  }
  return columns_.empty() ? std::nullopt : next_csv(input);
}

std::optional<Entry> RecordReader::next_json(Input& input) {
  LineReader& lines = input.lines;
  // What leads up to the first bracket can be a character of several bytes, as a byte-order mark is.
  while (open_.empty() && lines.ahead(1) != "{" && lines.ahead(1) != "[") take_byte(lines);
  const int line = lines.mark().lines_before + 1;
  std::string text(1, take_byte(lines));
  if (text == "{") {
    if (!take_object(lines, text)) return entry_of_object(parse_record(text, line), line, input);
    open_ = "{[";
  } else if (open_.empty()) {
    open_ = text;
  } else if (text == "]") {
    if (std::exchange(open_, {}) == "{[") {
      take_object(lines, text);
      parse_record(R"({"levels":[)" + text, line);
    }
  } else if (text != "," && !trimmed(text).empty()) {
    open_.clear();
    while (lines.next()) lines.forget();
    throw BadRecord("the list of levels is broken or cut short here, so no more of the file is read", line);
  }
  return std::nullopt;
}

bool RecordReader::take_heading(std::string_view text) {
  const std::string heading = lower_case(text);
  if (heading.find("board") == std::string::npos) return false;
  for (const char separator : {',', ';', '\t', '|'}) {
    for (CsvRow& row : read_csv_rows(heading, separator, 1).rows) {
      const auto has = [&](std::string_view name) { return std::ranges::count(row.cells, name) == 1; };
      if (!has("board") || !(has("id") || has("game") || has("name"))) continue;
      columns_ = std::move(row.cells);
      separator_ = separator;
      has_blank_after_separator_ = heading.find(std::string{separator, ' '}) != std::string::npos;
      return true;
    }
  }
  return false;
}

std::optional<Entry> RecordReader::next_csv(Input& input) {
  LineReader& lines = input.lines;
  constexpr int most_lines_of_row = 100;
  std::optional<Line> first = lines.next();
  while (first && (input.syntax.kind_of(first->text) == LineKind::blank || first->text.starts_with("```") ||
                   input.syntax.is_comment(first->text) || take_heading(first->whole())))
    first = lines.next();
  if (!first) return std::nullopt;

  const int line = first->number;
  const LineReader::Mark below = lines.mark();
  std::string text(first->whole());
  CsvRows read = read_csv_rows(text, separator_, 1);
  while (read.unclosed_quote != 0) {
    const auto more = lines.next();
    if (!more || more->number - line == most_lines_of_row) {
      lines.rewind(below);
      throw BadRecord("a quotation mark is never closed", line);
    }
    read = read_csv_rows(text.append("\n").append(more->whole()), separator_, 1);
  }
  const CsvRow row = read.rows.empty() ? CsvRow{} : std::move(read.rows.front());
  if (row.cells.size() > columns_.size())
    throw BadRecord(
        "this row has more cells than the heading; put quotes around a cell that holds the separator", line);

  Fields record = Fields::object();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (!row.cells[i].empty()) record[columns_[i]] = csv_text(row.cells[i]);
  }
  // Cells come trimmed, but the blanks that such a board starts with are tiles.
  if (const std::string board = record.value("board", "");
      has_blank_tile(recognise_game(input.syntax.games, board))) {
    std::string before = text.substr(0, text.find(board));
    if (has_blank_after_separator_ && before.ends_with(' ') && !trimmed_right(before).ends_with('"'))
      before.pop_back();
    record["board"] = before.substr(before.find_last_not_of(' ') + 1) + board;
  }
  Draft draft = draft_of(record, line, input.syntax);
  // Only the size shows that a file was cut off between two rows of its last board.
  const Line size = draft.keep(record.value("rows", "") + "x" + record.value("cols", ""), line);
  if (const auto announced = parse_size_line(size.text)) draft.size = {*announced, size};
  return entry_of_rows(draft, input);
}

}  // namespace levelsmith
