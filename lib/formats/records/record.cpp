#include "formats/records/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/game/inspector.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {
namespace {

/// Given as a list, or as one text with `/` between them.
std::vector<std::string> lines_in(const Fields& record, std::string_view name, int line) {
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

/// `/` may be a tile too, and then only the width tells where a row ends.
std::vector<std::string> rows_in(const Fields& record, int line) {
  const Fields cols = record.value("cols", Fields());
  const std::size_t width =
      whole_number(cols.is_string() ? cols.get<std::string>() : cols.dump()).value_or(0);
  const auto board = record.find("board");
  std::vector<std::string> rows;
  if (width > 0 && board != record.end() && board->is_string()) {
    const std::string text = board->get<std::string>() + '/';
    for (std::size_t at = 0;
         at + width < text.size() && text[at + width] == '/' && rows.size() <= max_board_side;
         at += width + 1)
      rows.push_back(text.substr(at, width));
    if (rows.size() * (width + 1) == text.size()) return rows;
  }
  return lines_in(record, "board", line);
}

void set_list(Fields& field, const std::vector<std::string>& parts, std::string_view between) {
  field = field.is_string() ? Fields(fmt::to_string(fmt::join(parts, between))) : Fields(parts);
}

void drop_field(Fields& record, std::string_view name) {
  if (record.contains(name)) record[name] = Fields::value_t::discarded;
}

Fields id_or_null(const Level& level) {
  return has_fatal(level.game->inspector().inspect(level.board)) ? Fields()
                                                                 : Fields(level_id(*level.game, level.board));
}

/// The fields that only restate the board follow it. An id of the user's own stays.
void redraw_record(Fields& record, const Level& old, const Level& level) {
  const Fields drawn = board_record(*level.game, level.board);
  set_list(record["board"], drawn["board"], "/");
  if (drawn.contains("board_extra")) {
    set_list(record["board_extra"], drawn["board_extra"], "/");
  } else {
    drop_field(record, "board_extra");
  }
  if (record.contains("entities") && record["entities"].is_array()) record["entities"] = drawn["entities"];
  if (record.contains("id") && record["id"] == id_or_null(old)) record["id"] = id_or_null(level);
  if (record.contains("rows")) record["rows"] = level.board.size.rows;
  if (record.contains("cols")) record["cols"] = level.board.size.cols;
}

}  // namespace

void add_level_fields(const Fields& record, Draft& draft) {
  const int line = draft.start.line;
  for (const std::string_view key : level_keys) {
    const auto field = record.find(key);
    if (field == record.end() || field->is_null()) continue;
    if (key == "requires") {
      draft.add_field(key, fmt::to_string(fmt::join(lines_in(record, key, line), " ")), line);
    } else if (field->is_structured()) {
      throw BadRecord(fmt::format("'{}' has to be a string or a number", key), line);
    } else {
      draft.add_field(key, field->is_string() ? field->get<std::string>() : field->dump(), line);
    }
  }
}

Draft draft_of_record(const Fields& record, int line, const Syntax& syntax) {
  Draft draft{.format = Format::record, .start = {line, 1}};
  add_level_fields(record, draft);
  for (const std::string& extra : lines_in(record, "board_extra", line)) {
    const auto pair = split_key(extra);
    const auto takes_it = [&](const Game* game) {
      return std::ranges::count(game->notation().extra_keys(), pair->key) > 0;
    };
    if (!pair || std::ranges::none_of(syntax.games, takes_it))
      throw BadRecord("'board_extra' has to hold key lines", line);
    draft.add_field(pair->key, std::string(pair->value), line);
  }
  for (std::string& row : rows_in(record, line)) draft.rows.push_back(draft.keep(std::move(row), line));
  if (draft.rows.empty()) throw BadRecord("this record has no 'board'", line);
  return draft;
}

void read_details(const Fields& record, Level& level) {
  Fields details = record;
  details.erase("solution");
  Draft draft;
  add_level_fields(details, draft);
  const Game* game = level.game;
  Entry entry{.level = std::move(level)};
  read_level_keys(draft, Syntax({&game, 1}), entry);
  if (has_errors(entry.diagnostics)) throw InputError(entry.diagnostics.back().message);
  level = std::move(entry.level);
}

Fields changed_record(Fields record, const Level& old, const Change& change) {
  const Level& level = change.level;
  for (const auto& [name, value, is_forced] : change.keys) {
    if (value.empty() && name != "name") {
      drop_field(record, name);
    } else if (name == "requires") {
      set_list(record[name], level.required_tags, " ");
    } else {
      record[name] = name == "par" ? Fields(level.par.value_or(0)) : Fields(value);
    }
  }
  if (change.redraws) redraw_record(record, old, level);
  return record;
}

Fields record_like(const Fields& model, const Level& of_model, const Change& change) {
  Fields record = Fields::object();
  for (const char* name : {"board", "entities", "rows", "cols"}) {
    if (model.contains(name)) record[name] = model[name];
  }
  if (model.contains("id") && of_model.game != nullptr && model["id"] == id_or_null(of_model))
    record["id"] = id_or_null(change.level);
  return changed_record(std::move(record), change.level, change);
}

}  // namespace levelsmith
