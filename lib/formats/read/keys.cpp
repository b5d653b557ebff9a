#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/read/draft.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {

namespace {

struct KeyLine : KeyValue {
  const Line* line = nullptr;

  [[nodiscard]] Place value_place() const { return line->place_of(value); }
};

/// Free text keeps all of its line, and a semicolon straight after a move is a separator.
std::string_view value_without_comment(const KeyValue& pair) {
  if (pair.key == "name" || pair.key == "author" || pair.key == "notes") return pair.value;
  const std::string_view value = pair.value;
  const std::size_t semicolon =
      pair.key == "solution" ? std::min(value.find(" ;"), value.find("\t;")) : value.find(';');
  return trimmed_right(value.substr(0, std::min({semicolon, value.find('#'), value.find("//")})));
}

/// Of two readings, the one that wins with its last move is the one that was meant.
void drop_leading_name(const Level& level, ParsedMoves& parsed) {
  const auto just_wins = [&](const Moves& moves) {
    const Replay played = replay(*level.game, level.board, moves);
    return played.wins() && std::cmp_equal(played.moves_tried, moves.size());
  };
  if (just_wins(parsed.moves) || !just_wins({parsed.moves.begin() + 1, parsed.moves.end()})) return;
  parsed.moves.erase(parsed.moves.begin());
  parsed.offsets.erase(parsed.offsets.begin());
}

std::vector<KeyLine> key_lines(const Draft& draft) {
  std::vector<KeyLine> keys;
  for (const Line& line : draft.keys) {
    auto pair = split_key(line.text);
    if (!pair) continue;
    pair->value = value_without_comment(*pair);
    keys.push_back({std::move(*pair), &line});
  }
  return keys;
}

/// One letter added, dropped or changed, or two swapped.
bool is_one_slip_from(std::string_view typed, std::string_view key) {
  while (!typed.empty() && !key.empty() && typed.front() == key.front()) {
    typed.remove_prefix(1);
    key.remove_prefix(1);
  }
  while (!typed.empty() && !key.empty() && typed.back() == key.back()) {
    typed.remove_suffix(1);
    key.remove_suffix(1);
  }
  const bool is_swap = typed.size() == 2 && key.size() == 2 && typed[0] == key[1] && typed[1] == key[0];
  return is_swap || (typed.size() <= 1 && key.size() <= 1);
}

std::string_view key_meant_by(std::string_view typed) {
  const auto* key =
      std::ranges::find_if(level_keys, [&](auto known) { return is_one_slip_from(typed, known); });
  return key != level_keys.end() ? *key : std::string_view();
}

/// The value is left out of the excerpt, as it may be a solution.
void report_key(Entry& entry, const KeyLine& key, Severity severity, std::string code, std::string message) {
  const Place place = key.line->place();
  const std::string_view before_value = key.line->text.substr(0, key.value.data() - key.line->text.data());
  entry.diagnostics.push_back({severity, std::move(code), std::move(message), place.line, place.column,
                               std::string(before_value) + "…"});
}

void report_value(Entry& entry, const KeyLine& key, std::string code, std::string message) {
  const Place place = key.value_place();
  entry.diagnostics.push_back({Severity::error, std::move(code), std::move(message), place.line, place.column,
                               std::string(key.line->text), place.column - key.line->place().column});
}

std::string valid_text(std::string_view text, int line, Entry& entry) {
  std::string valid = valid_utf8(text);
  if (valid != text) {
    entry.diagnostics.push_back({Severity::warning, "not-utf8",
                                 "some characters are lost, because the file is not saved as UTF-8", line, 1,
                                 valid, count_characters(valid.substr(0, valid.find("\ufffd")))});
  }
  return valid;
}

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return letters;
}

bool read_game_key(const KeyLine& key, Games games, Entry& entry) {
  if (entry.level.game == nullptr) entry.level.game = game_named(games, key.value);
  if (entry.level.game != nullptr) return true;
  std::string names;
  for (const Game* game : games) names += fmt::format("{}{}", names.empty() ? "" : ", ", game->name());
  report_value(entry, key, "unknown-game", "the game has to be one of " + names);
  return false;
}

void read_par_key(const KeyLine& key, Entry& entry) {
  const std::string_view number = key.value.substr(0, key.value.find(' '));
  const std::string unit = lower_case(trimmed(key.value.substr(number.size())));
  if (unit.empty() || unit == "moves" || unit == "move") entry.level.par = whole_number(number);
  entry.origin.par = key.value_place();
  if (!entry.level.par) report_value(entry, key, "bad-value", "par has to be a whole number of moves");
}

void read_requires_key(const KeyLine& key, Entry& entry) {
  entry.origin.required_tags = key.value_place();
  std::istringstream words(lower_case(key.value));
  for (std::string word; std::getline(words, word, ',');) {
    std::istringstream tags(word);
    for (std::string tag; tags >> tag;) entry.level.required_tags.push_back(valid_utf8(tag));
  }
}

void report_unknown_key(const KeyLine& key, Entry& entry) {
  const std::string_view meant = key.key == "title" ? "name" : key_meant_by(key.key);
  report_key(entry, key, Severity::warning, "unknown-key",
             fmt::format("'{}' is not a key, so the line is left out{}", shortened(key.key, 40),
                         meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
}

}  // namespace

bool read_level_keys(const Draft& draft, const Syntax& syntax, Entry& entry) {
  Level& level = entry.level;
  level.name = valid_text(draft.title, draft.start.line, entry);
  bool knows_game = true;
  std::set<std::string> seen;
  for (const KeyLine& key : key_lines(draft)) {
    const bool is_level_key = std::ranges::count(level_keys, key.key) > 0;
    if (is_level_key ? key.value.empty() : syntax.game_with_key(key.key) != nullptr) continue;
    if (!is_level_key) {
      report_unknown_key(key, entry);
    } else if (key.key == "notes") {
      if (!seen.insert(key.key).second) level.notes += '\n';
      level.notes += decode_value(valid_text(key.value, key.line->number, entry));
    } else if (!seen.insert(key.key).second) {
      report_key(entry, key, Severity::error, "repeated-key",
                 fmt::format("a second '{}' line; is a board missing above it?", key.key));
    } else if (key.key == "name" || key.key == "author") {
      (key.key == "name" ? level.name : level.author) =
          decode_value(valid_text(key.value, key.line->number, entry));
    } else if (key.key == "par") {
      read_par_key(key, entry);
    } else if (key.key == "requires") {
      read_requires_key(key, entry);
    } else if (key.key == "game") {
      knows_game = read_game_key(key, syntax.games, entry);
    }
  }
  return knows_game;
}

std::optional<std::vector<Extra>> read_extra_keys(const Draft& draft, const Syntax& syntax, Entry& entry,
                                                  std::span<const std::string_view> allowed) {
  std::vector<Extra> extras;
  bool all_allowed = true;
  for (const KeyLine& key : key_lines(draft)) {
    if (std::ranges::count(allowed, key.key) > 0) {
      extras.push_back({key.key, std::string(key.value)});
    } else if (const Game* owner = syntax.game_with_key(key.key)) {
      report_key(
          entry, key, Severity::error, "wrong-game",
          fmt::format("'{}' belongs only above the rows of a {} board", key.key, owner->about().title));
      all_allowed = false;
    }
  }
  return all_allowed ? std::optional(std::move(extras)) : std::nullopt;
}

void read_solution_key(const Draft& draft, Entry& entry) {
  for (const KeyLine& key : key_lines(draft)) {
    if (key.key != "solution" || key.value.empty()) continue;
    ParsedMoves parsed = entry.level.game->notation().read_moves(entry.level.board, key.value);
    entry.origin.solution = key.value_place();
    if (parsed.error.empty() && parsed.moves.empty()) parsed.error = "it has no moves";
    if (parsed.error.empty()) {
      if (parsed.first_may_be_name) drop_leading_name(entry.level, parsed);
      entry.level.given_solution = std::move(parsed.moves);
      entry.origin.move_offsets = std::move(parsed.offsets);
    } else {
      std::string_view rest = key.value;
      for (int left = parsed.error_offset; left > 0; --left) take_character(rest);
      entry.diagnostics.push_back(entry.diagnose_solution("unreadable-solution",
                                                          "the solution cannot be read: " + parsed.error,
                                                          parsed.error_offset, take_character(rest).bytes));
    }
    return;
  }
}

bool is_meant_as_key(std::string_view text) {
  const auto pair = split_key(text);
  if (!pair || pair->value.starts_with("//")) return false;
  // "Part: 2" and "Note: again" are words, though one slip from a key.
  return (text.front() >= 'a' && text.front() <= 'z') || key_meant_by(pair->key).size() > 5;
}

const Game* game_named(Games games, std::string_view typed) {
  const auto found =
      std::ranges::find(games, letters_of(typed), [](const Game* game) { return letters_of(game->name()); });
  return found != games.end() ? *found : nullptr;
}

}  // namespace levelsmith
