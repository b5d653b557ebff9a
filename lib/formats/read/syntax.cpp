#include "formats/read/syntax.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "formats/csv.hpp"
#include "formats/file_format.hpp"

namespace levelsmith {
namespace {

/// Excel's `sep=;`, which other programs save in quotes and with empty cells after it.
bool is_separator_note(std::string_view text) {
  constexpr std::string_view start = "sep=";
  if (text.starts_with('"')) text.remove_prefix(1);
  return text.size() >= start.size() && text[start.size() - 1] == '=' &&
         lower_case(text.substr(0, start.size())) == start &&
         text.find_first_not_of(",;|\"\t ", start.size()) == std::string_view::npos;
}

}  // namespace

Syntax::Syntax(Games known) : games(known) {
  for (const Game* game : games)
    formats.insert(formats.end(), game->formats().begin(), game->formats().end());
  learn_tiles();
}

void Syntax::expect(const Game* game) {
  // The games that are told by their tiles are read alike whether they are named or not.
  if (game != nullptr && game->about().is_told_by_tiles) game = nullptr;
  if (std::exchange(expected_, game) != game) learn_tiles();
}

const Game& Syntax::guess_game(std::string_view cells) const {
  return recognise_game(candidates, cells);
}

void Syntax::learn_tiles() {
  candidates.clear();
  for (const Game* game : games) {
    if (game->about().is_told_by_tiles) candidates.push_back(game);
  }
  if (expected_ != nullptr || candidates.empty())
    candidates = {expected_ != nullptr ? expected_ : games.front()};
  tiles_.reset();
  goal_letters = other_letters = "";
  for (const Game* game : candidates) {
    if (has_blank_tile(*game) && candidates.size() > 1) continue;
    const std::string goals = game->about().tiles_of(Role::goal);
    for (const char tile : game->notation().alphabet()) {
      if (tiles_[static_cast<unsigned char>(tile)]) continue;
      tiles_.set(static_cast<unsigned char>(tile));
      if (tile >= 'A' && tile <= 'Z')
        (std::ranges::count(goals, tile) > 0 ? goal_letters : other_letters) += tile;
    }
  }
}

char Syntax::tile_of(Character typed) const {
  if (typed.code >= 0x80) {
    for (const FileFormat* format :
         expected_ != nullptr ? expected_->formats() : std::span<const FileFormat* const>()) {
      if (const char tile = format->tile_of(typed.code); tile != 0) return tile;
    }
    return foreign_tile;
  }
  const auto plain = static_cast<char>(typed.code);
  if (expected_ == nullptr) return fold_tile(plain);
  const bool is_letter = (plain | 0x20) >= 'a' && (plain | 0x20) <= 'z';
  return is_letter && !tiles_[typed.code] ? static_cast<char>(plain ^ 0x20) : plain;
}

bool Syntax::is_named_games_row(std::string_view text) const {
  if (expected_ == nullptr || text.empty()) return false;
  while (!text.empty()) {
    const Character typed = take_character(text);
    if (typed.code == ' ' || !tiles_[static_cast<unsigned char>(tile_of(typed))]) return false;
  }
  return true;
}

LineKind Syntax::kind_of(std::string_view text) const {
  if (is_named_games_row(text)) return LineKind::other;
  // A spreadsheet's empty row.
  if (text.find_first_not_of(sheet_padding) == std::string_view::npos || is_separator_note(text))
    return LineKind::blank;
  if (text.starts_with("```") || text == tilde_fence) return LineKind::fence;
  const auto pair = split_key(text);
  if (pair && (std::ranges::count(level_keys, pair->key) > 0 || game_with_key(pair->key) != nullptr))
    return LineKind::key;
  for (const FileFormat* format : formats) {
    if (const LineKind kind = format->kind_of(text); kind != LineKind::other) return kind;
  }
  return parse_size_line(text) ? LineKind::size : LineKind::other;
}

bool Syntax::is_tile(char typed) const {
  return tiles_[static_cast<unsigned char>(tile_of({static_cast<unsigned char>(typed), {}}))];
}

const Game* Syntax::game_with_key(std::string_view key) const {
  for (const Game* game : candidates) {
    if (std::ranges::count(game->notation().extra_keys(), key) > 0) return game;
  }
  return nullptr;
}

std::string_view Syntax::without_comment(std::string_view text) const {
  const auto is_letter = [](char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0; };
  const auto are_in_word = [&](char a, char b) {
    return is_letter(a) && is_letter(b) && !(is_tile(a) && is_tile(b));
  };
  const std::string_view first = text.substr(0, text.find_first_of(" \t"));
  for (std::size_t at = is_named_games_row(first) ? first.size() : 0; at < text.size();
       at = std::min(text.find_first_of(" \t", at), text.size()) + 1) {
    const std::string_view rest = text.substr(at);
    const bool has_mark = rest.starts_with(';') || rest.starts_with("# ");
    const std::string_view words = has_mark ? rest.substr(0, rest.find_first_of("#;/", 1)) : "";
    if (rest.starts_with("//") || std::ranges::adjacent_find(words, are_in_word) != words.end())
      return trimmed_right(text.substr(0, at));
  }
  return text;
}

bool has_blank_tile(const Game& game) {
  return game.notation().alphabet().front() == ' ';
}

std::optional<KeyValue> split_key(std::string_view text) {
  const auto is_in_word = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  const std::string_view word = text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
  const std::string_view rest = trimmed(text.substr(word.size()));
  // The second is the colon of Chinese and Japanese keyboards.
  for (const std::string_view colon : {":", "\uff1a"}) {
    if (!word.empty() && rest.starts_with(colon))
      return KeyValue{lower_case(word), trimmed(rest.substr(colon.size()))};
  }
  return std::nullopt;
}

std::optional<int> parse_count_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(",;") + 1);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return whole_number(text).value_or(INT_MAX);
}

std::optional<Size> parse_size_line(std::string_view text) {
  const std::string_view first = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  if (first.empty()) return std::nullopt;
  std::string_view second = trimmed(text.substr(first.size()));
  for (const std::string_view between : {"x", "X", ",", ";", "\u00d7"}) {
    // Without blanks, a capital X between digits could be a row with an exit and two blocks.
    if (!second.starts_with(between) || (between == "X" && text[first.size()] == 'X')) continue;
    second = trimmed(second.substr(between.size()));
    break;
  }
  const auto rows = parse_count_line(first);
  const auto cols = parse_count_line(second);
  return rows && cols ? std::optional(Size{*rows, *cols}) : std::nullopt;
}

std::optional<SpacedRow> spaced_row(std::string_view text) {
  constexpr std::size_t most_bytes = std::size_t{8} * max_board_side;
  std::size_t at = text.find_first_of(",;");
  if (at == std::string_view::npos) at = text.find('\t');
  if (at == std::string_view::npos) at = text.find(' ');
  if (at == std::string_view::npos || text.size() > most_bytes) return std::nullopt;
  SpacedRow spaced{.separator = text[at]};
  for (const CsvRow& row : read_csv_rows(text, spaced.separator, 1).rows) {
    for (std::string_view cell : row.cells) {
      // A spreadsheet needs the apostrophe before what could start a formula.
      if (cell.size() == 2 && cell.front() == '\'') cell.remove_prefix(1);
      if (count_characters(cell) > 1) return std::nullopt;
      spaced.tiles += cell.empty() && spaced.separator != ' ' ? " " : cell;
    }
  }
  if (spaced.tiles.empty()) return std::nullopt;
  return spaced;
}

}  // namespace levelsmith
