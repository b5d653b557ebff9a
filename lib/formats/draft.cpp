#include "formats/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/key_value.hpp"
#include "formats/keys.hpp"
#include "formats/rows.hpp"
#include "formats/solver_file.hpp"
#include "formats/spacing.hpp"
#include "formats/tiles.hpp"
#include "games/registry.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

namespace {

const Game& game_of_other_tools() {
  return snakebird::game(true);
}

/// Other tools' formats hold Snakebird boards, which can be played by either set of rules.
bool choose_rules_for_import(Entry& entry) {
  const Game*& game = entry.level.game;
  if (game == nullptr) game = &game_of_other_tools();
  if (dynamic_cast<const snakebird::Snakebird*>(game) != nullptr) return true;
  entry.report(
      {{Harm::fatal, "wrong-game", fmt::format("this is a Snakebird level, not one of {}", game->name())}});
  return false;
}

/// `flaws` are those of reading the board, which is then incomplete.
void inspect_entry(Entry& entry, Flaws flaws) {
  const bool is_incomplete = has_fatal(flaws);
  for (Flaw& flaw : entry.level.game->inspector().inspect(entry.level.board)) {
    if (!is_incomplete || flaw.code != "not-at-rest") flaws.push_back(std::move(flaw));
  }
  entry.playable = !has_fatal(flaws);
  if (!flaws.empty()) entry.report(flaws);
}

void read_drawn_board(Entry& entry, BoardText text) {
  Flaws flaws;
  entry.level.board = entry.level.game->notation().read(std::move(text), flaws);
  inspect_entry(entry, std::move(flaws));
}

/// A maze that lacks its start is taken for Snakebird, whose findings would puzzle its author.
void mention_other_game(Entry& entry) {
  const auto missing = std::ranges::find(entry.diagnostics, "missing-exit", &Diagnostic::code);
  if (missing == entry.diagnostics.end()) return;
  const BoardText text = folded_cells(entry.typed_rows);
  const std::size_t own_tiles = entry.level.game->notation().alphabet().size();
  for (const Game* game : all_games()) {
    const std::string_view alphabet = game->notation().alphabet();
    if (alphabet.size() >= own_tiles || !all_in_alphabet(text.cells, alphabet)) continue;
    Flaws unused;
    const Flaws flaws = game->inspector().inspect(game->notation().read(text, unused));
    if (flaws.size() != 1 || flaws.front().code == missing->code) continue;
    missing->message += fmt::format("; if this is {}, {}", game->name(), flaws.front().message);
  }
}

Entry finish_entry(Entry entry, const Draft& draft) {
  if (entry.playable) {
    entry.typed_rows = {};
    read_solution_key(draft, entry);
  }
  sort_by_place(entry.diagnostics);
  return entry;
}

/// Snakefall passes over a move that is blocked. A move of a bird that is gone stays, as the error that it
/// is.
Moves without_blocked_moves(const Board& board, const Moves& moves) {
  const auto playthrough = game_of_other_tools().play(board);
  const auto is_on_board = [&](int actor) {
    return std::ranges::any_of(playthrough->position().pieces, [&](const Piece& piece) {
      return piece.kind == PieceKind::actor && piece.id == actor;
    });
  };
  Moves kept;
  bool playing = true;
  for (const Move move : moves) {
    if (playing) {
      const Outcome outcome = playthrough->play(move).outcome;
      if (outcome == Outcome::refused && is_on_board(move.actor)) continue;
      playing = outcome == Outcome::playing;
    }
    kept.push_back(move);
  }
  return kept;
}

void read_replay_piece(Entry& entry, std::string_view piece, Place place) {
  constexpr std::string_view key = "#replay=";
  const Board& board = entry.level.board;
  try {
    if (!piece.starts_with(key)) throw InputError(fmt::format("only '{}' can follow the level", key));
    const Moves moves = read_snakefall_replay(piece.substr(key.size()));
    const std::vector<Element> birds = entry.level.game->inspector().actors(board);
    for (const Move move : moves) {
      if (std::ranges::find(birds, move.actor, &Element::id) != birds.end()) continue;
      throw InputError(fmt::format("the board has no snake {}", move.actor));
    }
    if (Moves kept = without_blocked_moves(board, moves); !kept.empty())
      entry.level.given_solution = std::move(kept);
    entry.origin.solution = place;
  } catch (const InputError& error) {
    entry.diagnostics.push_back({Severity::error, "unreadable-solution",
                                 fmt::format("the replay cannot be read: {}", error.what()), place.line,
                                 place.column});
  }
}

}  // namespace

void Draft::add_key(std::string_view key, const std::string& value, int line) {
  // Text that is not UTF-8 stays as it is, to get its warning.
  keys.push_back(
      keep(fmt::format("{}: {}", key, valid_utf8(value) == value ? encode_value(value) : value), line));
}

EntryMaker::EntryMaker(std::string file, const Game* forced_game)
    : file_(std::move(file)), forced_game_(forced_game) {}

Entry EntryMaker::begin_entry(const Draft& draft) const {
  Entry entry;
  entry.origin.file = file_;
  entry.origin.format = draft.format;
  entry.origin.case_number = draft.case_number;
  entry.origin.start = draft.start;
  entry.level.source.reserve(file_.size() + 11);
  entry.level.source.append(file_).append(":").append(std::to_string(draft.start.line));
  entry.level.game = forced_game_;
  return entry;
}

const Game& EntryMaker::guess_game(const Draft& draft, std::string_view cells) {
  const Game* game = &recognise_game(all_games(), cells);
  if (draft.format != Format::contest) return *game;
  // A case that lacks the mark of its game, as a maze without a start does, still belongs with the one
  // before.
  if (game_of_last_case_ != nullptr && game != game_of_last_case_) {
    const std::string_view alphabet = game_of_last_case_->notation().alphabet();
    if (alphabet.size() < game->notation().alphabet().size() && all_in_alphabet(cells, alphabet)) {
      game = game_of_last_case_;
    }
  }
  game_of_last_case_ = game;
  return *game;
}

Entry EntryMaker::from_rows(Draft draft) {
  if (draft.format != Format::record) close_up_rows(draft, forced_game_);
  Entry entry = begin_entry(draft);
  const bool knows_rules = read_level_keys(draft, entry);
  const bool is_rectangle = place_rows(draft, entry);
  if (!knows_rules) return finish_entry(std::move(entry), draft);
  BoardText text = folded_cells(entry.typed_rows);
  const bool is_guess = entry.level.game == nullptr;
  if (is_guess) entry.level.game = &guess_game(draft, text.cells);
  const bool knows_tiles = check_tiles(text.cells, entry);
  if (is_rectangle && knows_tiles && read_extra_keys(draft, entry, text.extras)) {
    read_drawn_board(entry, std::move(text));
    if (is_guess && has_errors(entry.diagnostics)) mention_other_game(entry);
  }
  return finish_entry(std::move(entry), draft);
}

Entry EntryMaker::from_solver_rows(const Draft& draft) const {
  Entry entry = begin_entry(draft);
  if (read_level_keys(draft, entry) && choose_rules_for_import(entry) && refuse_extra_keys(draft, entry)) {
    if (auto text = translate_solver_rows(draft, entry)) read_drawn_board(entry, std::move(*text));
  }
  return finish_entry(std::move(entry), draft);
}

Entry EntryMaker::from_link(const Draft& draft, std::string_view content, Place place) const {
  Entry entry = begin_entry(draft);
  if (!read_level_keys(draft, entry) || !choose_rules_for_import(entry) || !refuse_extra_keys(draft, entry)) {
    return finish_entry(std::move(entry), draft);
  }
  const std::string plain = unescaped_link(content);
  const bool is_snakefall = draft.format == Format::snakefall;
  const std::string_view level =
      std::string_view(plain).substr(0, is_snakefall ? plain.find('#') : plain.size());
  const auto place_at = [&](std::size_t offset) {
    const std::string_view before = level.substr(0, offset);
    const auto breaks = static_cast<int>(std::ranges::count(before, '\n'));
    return Place{place.line + breaks,
                 (breaks == 0 ? place.column : 1) + count_characters(before.substr(before.rfind('\n') + 1))};
  };
  try {
    entry.level.board = is_snakefall ? read_snakefall_level(level) : read_anhinga_level(level);
    inspect_entry(entry, {});
  } catch (const LinkError& error) {
    const Place at = place_at(error.offset());
    const std::size_t line_start = level.substr(0, error.offset()).rfind('\n') + 1;
    const std::string_view line = level.substr(line_start, level.find('\n', line_start) - line_start);
    entry.diagnostics.push_back({Severity::error, std::string(error.code()), error.what(), at.line, at.column,
                                 std::string(line),
                                 count_characters(line.substr(0, error.offset() - line_start))});
  }
  if (entry.playable && level.size() < plain.size()) {
    read_replay_piece(entry, std::string_view(plain).substr(level.size()), place_at(level.size()));
  }
  return finish_entry(std::move(entry), draft);
}

std::optional<Entry> EntryMaker::from_clean_case(const Draft& draft, BoardText text) {
  const Game* game = forced_game_ != nullptr ? forced_game_ : &recognise_game(all_games(), text.cells);
  if (game_of_last_case_ != nullptr && game != game_of_last_case_) return std::nullopt;
  if (!all_in_alphabet(text.cells, game->notation().alphabet())) return std::nullopt;
  Entry entry = begin_entry(draft);
  entry.level.game = game;
  entry.origin.corner = {draft.start.line + 1, 1};
  read_drawn_board(entry, std::move(text));
  if (!entry.playable) return std::nullopt;
  game_of_last_case_ = game;
  return finish_entry(std::move(entry), draft);
}

}  // namespace levelsmith
