#include "formats/write/level_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/read/syntax.hpp"

namespace levelsmith {

namespace {

bool looks_encoded(std::string_view value) {
  return value == no_text ||
         (value.starts_with('"') && value.ends_with('"') && value.find('\\') != std::string_view::npos);
}

/// A key for each line, unless that would lose a blank one or make more keys than are read.
std::string many_key_lines(std::string_view key, const std::string& value) {
  constexpr int most_lines = 40;
  const bool has_blank_line = ('\n' + value + '\n').find("\n\n") != std::string::npos;
  if (has_blank_line || std::ranges::count(value, '\n') >= most_lines)
    return fmt::format("{}: {}\n", key, encode_value(value));
  std::string text;
  std::istringstream lines(value);
  for (std::string line; std::getline(lines, line);) text += fmt::format("{}: {}\n", key, encode_value(line));
  return text;
}

}  // namespace

std::string encode_value(std::string_view text) {
  std::string valid = valid_utf8(text);
  if (trimmed(valid) == valid && terminal_safe(valid) == valid && !looks_encoded(valid)) return valid;
  std::string encoded = "\"";
  for (std::string_view rest = valid; !rest.empty();) {
    const bool is_first = rest.size() == valid.size();
    const auto [code, bytes] = take_character(rest);
    const bool is_outer_blank = (is_first || rest.empty()) && trimmed(bytes).empty();
    if (is_outer_blank || terminal_safe(bytes) != bytes) {
      encoded += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      if (code == '"' || code == '\\') encoded += '\\';
      encoded += bytes;
    }
  }
  return encoded + '"';
}

std::string decode_value(std::string_view value) {
  if (looks_encoded(value)) {
    const auto decoded = nlohmann::json::parse(value, nullptr, false);
    if (decoded.is_string()) return decoded.get<std::string>();
  }
  return std::string(value);
}

std::string board_text(const Game& game, const Board& board) {
  const BoardText drawn = game.notation().write(board);
  std::string text;
  for (const Extra& extra : drawn.extras) text += fmt::format("{}: {}\n", extra.key, extra.value);
  for (int row = 0; row < drawn.size.rows; ++row) text.append(drawn.row(row)).push_back('\n');
  return text;
}

std::string ragged_rows(const BoardText& drawn) {
  bool starts_at_edge = false;
  bool ends_at_edge = false;
  for (int row = 0; row < drawn.size.rows; ++row) {
    starts_at_edge |= drawn.row(row).front() != ' ';
    ends_at_edge |= drawn.row(row).back() != ' ';
  }
  std::string text;
  for (int row = 0; row < drawn.size.rows; ++row) {
    std::string cells(drawn.row(row));
    if (!starts_at_edge || !ends_at_edge || trimmed(cells).empty()) std::ranges::replace(cells, ' ', '-');
    text.append(trimmed_right(cells)).push_back('\n');
  }
  return text;
}

std::string value_of(const Level& level, std::string_view key) {
  if (key == "game") return std::string(level.game->name());
  if (key == "requires") return fmt::to_string(fmt::join(level.required_tags, ", "));
  if (key == "par") return level.par ? std::to_string(*level.par) : "";
  if (key == "text") return level.text;
  if (key != "solution") return key == "name" ? level.name : key == "author" ? level.author : level.notes;
  const bool has_moves = level.given_solution && !level.given_solution->empty();
  return has_moves ? level.game->notation().write_moves(level.board, *level.given_solution) : "";
}

std::string key_lines(std::string_view key, const std::string& value) {
  if (value.empty()) return fmt::format("{}: {}\n", key, no_text);
  return key == "notes" || key == "text" ? many_key_lines(key, value)
                                         : fmt::format("{}: {}\n", key, encode_value(value));
}

std::string level_text(const Level& level) {
  std::string text;
  for (const std::string_view key : level_keys) {
    if (const std::string value = value_of(level, key); !value.empty()) text += key_lines(key, value);
  }
  return text + drawn_text(level);
}

std::string drawn_text(const Level& level) {
  if (has_blank_tile(*level.game)) return ragged_rows(level.game->notation().write(level.board));
  std::string text;
  // Only the size tells such a first row from a fence.
  if (level.board.tiles.starts_with(tilde_fence) && std::cmp_equal(level.board.size.cols, tilde_fence.size()))
    text += fmt::format("{} {}\n", level.board.size.rows, level.board.size.cols);
  return text + board_text(*level.game, level.board);
}

}  // namespace levelsmith
