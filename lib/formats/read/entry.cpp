#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/game/inspector.hpp"
#include "formats/read/draft.hpp"

namespace levelsmith {

namespace {

Entry begin_entry(const Draft& draft, const Input& input) {
  Entry entry;
  entry.origin.file = input.file;
  entry.origin.format = draft.format;
  entry.origin.case_number = draft.case_number;
  entry.origin.start = draft.start;
  entry.level.source.reserve(input.file.size() + 11);
  entry.level.source.append(input.file).append(":").append(std::to_string(draft.start.line));
  entry.level.game = input.forced_game;
  if (!input.keeps_layout) return entry;
  auto layout = std::make_shared<TextLayout>(draft.layout);
  for (const Key& key : draft.keys) {
    if (key.long_value || !key.line.text.empty()) layout->keys.push_back(key.span());
  }
  entry.layout = std::move(layout);
  return entry;
}

const Game& guess_game(const Draft& draft, Input& input) {
  const std::string cells = folded_cells(draft.rows, input.syntax).cells;
  const Game* game = &input.syntax.guess_game(cells);
  if (draft.format != Format::contest) return *game;
  // A case that lacks the mark of its game still belongs with the one before.
  if (input.game_of_last_case != nullptr && game != input.game_of_last_case) {
    const std::string_view alphabet = input.game_of_last_case->notation().alphabet();
    if (alphabet.size() < game->notation().alphabet().size() && all_in_alphabet(cells, alphabet)) {
      game = input.game_of_last_case;
    }
  }
  input.game_of_last_case = game;
  return *game;
}

/// A board that lacks its player is taken for another game's, whose findings would puzzle its author.
void mention_other_game(const Draft& draft, const Syntax& syntax, Entry& entry) {
  const auto missing = std::ranges::find(entry.diagnostics, "missing-exit", &Diagnostic::code);
  if (missing == entry.diagnostics.end()) return;
  const BoardText text = folded_cells(draft.rows, syntax);
  const std::size_t own_tiles = entry.level.game->notation().alphabet().size();
  for (const Game* game : syntax.candidates) {
    const std::string_view alphabet = game->notation().alphabet();
    if (has_blank_tile(*game) || alphabet.size() >= own_tiles || !all_in_alphabet(text.cells, alphabet))
      continue;
    Flaws unused;
    const Flaws flaws = game->inspector().inspect(game->notation().read(text, unused));
    if (flaws.size() != 1 || flaws.front().code == missing->code) continue;
    missing->message += fmt::format("; if this is {}, {}", game->name(), flaws.front().message);
  }
}

/// The marks of a comment may be anything in the keys of a game that we do not know.
void keep_whole_values(const Game& game, Draft& draft) {
  for (Key& key : draft.keys) {
    if (key.typed.empty() || std::ranges::count(game.notation().extra_keys(), key.name) == 0) continue;
    key.typed = split_key(key.line.text).value_or(KeyValue{}).value;
    key.value = key.typed;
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

}  // namespace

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

Entry entry_of_rows(Draft& draft, Input& input) {
  input.syntax.expect(named_game(draft, input));
  if (const Game* game = input.syntax.named_game()) keep_whole_values(*game, draft);
  if (draft.format == Format::level || draft.format == Format::contest) close_up_rows(draft, input);
  Entry entry = begin_entry(draft, input);
  const bool knows_rules = read_level_keys(draft, input.syntax, entry);
  const bool is_guess = knows_rules && entry.level.game == nullptr;
  if (is_guess) entry.level.game = &guess_game(draft, input);
  const bool is_rectangle = place_rows(draft, entry);
  if (!knows_rules || entry.typed_rows.empty()) return finish_entry(std::move(entry), draft);
  BoardText text = folded_cells(draft.rows, input.syntax);
  if (check_tiles(text.cells, input.syntax, entry) && is_rectangle) {
    if (auto extras =
            read_extra_keys(draft, input.syntax, entry, entry.level.game->notation().extra_keys())) {
      text.extras = std::move(*extras);
      read_drawn_board(entry, std::move(text));
      if (is_guess && has_errors(entry.diagnostics)) mention_other_game(draft, input.syntax, entry);
    }
  }
  return finish_entry(std::move(entry), draft);
}

std::optional<Entry> entry_of_clean_case(const Draft& draft, Input& input, BoardText text) {
  const Game* game = input.forced_game != nullptr ? input.forced_game : &input.syntax.guess_game(text.cells);
  if (input.game_of_last_case != nullptr && game != input.game_of_last_case) return std::nullopt;
  if (!all_in_alphabet(text.cells, game->notation().alphabet())) return std::nullopt;
  Entry entry = begin_entry(draft, input);
  entry.level.game = game;
  entry.origin.corner = {draft.start.line + 1, 1};
  read_drawn_board(entry, std::move(text));
  if (!entry.playable) return std::nullopt;
  input.game_of_last_case = game;
  return finish_entry(std::move(entry), draft);
}

Entry entry_of_format(Draft& draft, const Input& input, const Game& game,
                      const std::function<void(Entry&)>& read_board) {
  draft.format = Format::of_game;
  Entry entry = begin_entry(draft, input);
  if (!read_level_keys(draft, input.syntax, entry)) return finish_entry(std::move(entry), draft);
  // A board belongs to its own file's game, though another file may have the same rules.
  if (entry.level.game == nullptr || entry.level.game->name() == game.name()) entry.level.game = &game;
  // Games that share a contest are sets of rules for the same boards.
  const Game& family = game.notation().contest_game();
  if (&entry.level.game->notation().contest_game() != &family) {
    entry.report(
        {{Harm::fatal, "wrong-game",
          fmt::format("this is a {} level, not one of {}", family.about().title, entry.level.game->name())}});
  } else if (read_extra_keys(draft, input.syntax, entry, {})) {
    read_board(entry);
  }
  return finish_entry(std::move(entry), draft);
}

}  // namespace levelsmith
