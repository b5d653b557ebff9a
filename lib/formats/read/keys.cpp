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

bool is_free_text(std::string_view key) {
  return key == "name" || key == "author" || key == "text" || key == "notes";
}

/// Free text keeps all of its line, and a semicolon straight after a move is a separator.
std::string_view value_without_comment(const KeyValue& pair) {
  if (is_free_text(pair.key)) return pair.value;
  const std::string_view value = pair.value;
  const std::size_t semicolon = pair.key == "solution" && !value.starts_with(';')
                                    ? std::min(value.find(" ;"), value.find("\t;"))
                                    : value.find(';');
  return trimmed_right(value.substr(0, std::min({semicolon, value.find('#'), value.find("//")})));
}

Place value_place(const Key& key) {
  return key.typed.empty() ? key.line.place() : key.line.place_of(key.typed);
}

/// What an excerpt shows before the value.
std::string lead_of(const Key& key) {
  if (key.typed.empty()) return key.name + ": ";
  return std::string(key.line.text.substr(0, key.typed.data() - key.line.text.data()));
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
void report_key(Entry& entry, const Key& key, Severity severity, std::string code, std::string message) {
  const Place place = key.line.place();
  entry.diagnostics.push_back(
      {severity, std::move(code), std::move(message), place.line, place.column, lead_of(key) + "…"});
}

void report_value(Entry& entry, const Key& key, std::string code, std::string message) {
  const Place place = value_place(key);
  const std::string lead = lead_of(key);
  entry.diagnostics.push_back({Severity::error, std::move(code), std::move(message), place.line, place.column,
                               lead + key.value, count_characters(lead)});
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

bool read_game_key(const Key& key, Games games, Entry& entry) {
  if (entry.level.game == nullptr) entry.level.game = game_named(games, key.value);
  if (entry.level.game != nullptr) return true;
  std::string names;
  for (const Game* game : games) names += fmt::format("{}{}", names.empty() ? "" : ", ", game->name());
  report_value(entry, key, "unknown-game",
               "the game has to be one of " + names + "; one from a file needs --game FILE");
  return false;
}

void read_par_key(const Key& key, Entry& entry) {
  const std::string_view value = trimmed(key.value);
  std::string_view number = value.substr(0, value.find(' '));
  const std::string unit = lower_case(trimmed(value.substr(number.size())));
  // A column of numbers with gaps is often exported as floats.
  if (number.ends_with(".0")) number.remove_suffix(2);
  if (unit.empty() || unit == "moves" || unit == "move") entry.level.par = whole_number(number);
  entry.origin.par = value_place(key);
  if (!entry.level.par) report_value(entry, key, "bad-value", "the par has to be a whole number of moves");
}

void read_requires_key(const Key& key, Entry& entry) {
  entry.origin.required_tags = value_place(key);
  std::istringstream words(lower_case(key.value));
  for (std::string word; std::getline(words, word, ',');) {
    std::istringstream tags(word);
    for (std::string tag; tags >> tag;) entry.level.required_tags.push_back(valid_utf8(tag));
  }
}

void report_unknown_key(const Key& key, Entry& entry) {
  const std::string_view meant = key.name == "title" ? "name" : key_meant_by(key.name);
  report_key(entry, key, Severity::warning, "unknown-key",
             fmt::format("'{}' is not a key, so the line is left out{}", shortened(key.name, 40),
                         meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
}

}  // namespace

KeySpan Key::span() const {
  const Span of_value = long_value ? *long_value : line.span_of(typed);
  return {name, {line.text.empty() ? of_value.begin : line.offset, of_value.end}, of_value};
}

Key key_of_line(const Line& line) {
  KeyValue pair = split_key(line.text).value_or(KeyValue{});
  const std::string_view typed =
      pair.value.empty() ? line.text.substr(line.text.size()) : value_without_comment(pair);
  std::string value = is_free_text(pair.key) ? decode_value(typed) : std::string(typed);
  // Within a spreadsheet's quotes, a quote is doubled.
  for (std::size_t at = 0; line.indent.ends_with('"') && (at = value.find(R"("")", at)) != std::string::npos;
       ++at)
    value.erase(at, 1);
  return {std::move(pair.key), std::move(value), line, typed};
}

bool read_level_keys(const Draft& draft, const Syntax& syntax, Entry& entry) {
  Level& level = entry.level;
  level.name = valid_text(draft.title, draft.start.line, entry);
  bool knows_game = true;
  std::set<std::string> seen;
  for (const Key& key : draft.keys) {
    const bool is_level_key = std::ranges::count(level_keys, key.name) > 0;
    if (is_level_key ? key.is_blank() : syntax.game_with_key(key.name) != nullptr) continue;
    if (!is_level_key) {
      report_unknown_key(key, entry);
    } else if (key.name == "notes" || key.name == "text") {
      std::string& lines = key.name == "text" ? level.text : level.notes;
      if (!seen.insert(key.name).second) lines += '\n';
      lines += valid_text(key.value, key.line.number, entry);
    } else if (!seen.insert(key.name).second) {
      report_key(entry, key, Severity::error, "repeated-key",
                 fmt::format("a second '{}' line; is a board missing above it?", key.name));
    } else if (key.name == "name" || key.name == "author") {
      (key.name == "name" ? level.name : level.author) = valid_text(key.value, key.line.number, entry);
    } else if (key.name == "par") {
      read_par_key(key, entry);
    } else if (key.name == "requires") {
      read_requires_key(key, entry);
    } else if (key.name == "game") {
      knows_game = read_game_key(key, syntax.games, entry);
    }
  }
  return knows_game;
}

std::optional<std::vector<Extra>> read_extra_keys(const Draft& draft, const Syntax& syntax, Entry& entry,
                                                  std::span<const std::string_view> allowed) {
  std::vector<Extra> extras;
  bool all_allowed = true;
  for (const Key& key : draft.keys) {
    if (std::ranges::count(allowed, key.name) > 0) {
      extras.push_back({key.name, key.value});
    } else if (const Game* owner = syntax.game_with_key(key.name)) {
      report_key(
          entry, key, Severity::error, "wrong-game",
          fmt::format("'{}' belongs only above the rows of a {} board", key.name, owner->about().title));
      all_allowed = false;
    }
  }
  return all_allowed ? std::optional(std::move(extras)) : std::nullopt;
}

ParsedMoves moves_typed_for(const Level& level, std::string_view text) {
  ParsedMoves parsed = level.game->notation().read_moves(level.board, text);
  if (parsed.error.empty() && parsed.first_may_be_name && !parsed.moves.empty())
    drop_leading_name(level, parsed);
  return parsed;
}

void read_solution_key(const Draft& draft, Entry& entry) {
  for (const Key& key : draft.keys) {
    if (key.name != "solution" || key.value.empty()) continue;
    ParsedMoves parsed = moves_typed_for(entry.level, key.value);
    entry.origin.solution = value_place(key);
    if (parsed.error.empty() && parsed.moves.empty()) parsed.error = "it has no moves";
    if (parsed.error.empty()) {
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
