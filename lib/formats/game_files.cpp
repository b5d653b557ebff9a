#include "formats/game_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith {
namespace {

/// Leaves out the pieces that the game has no name for, and tells one of those names.
Board board_by_names(const Level& level, const Game& game, std::string& missing) {
  const Declaration& before = level.game->about();
  Board board{level.board.size, level.board.tiles};
  std::ranges::replace(board.tiles, before.empty_tile(), game.about().empty_tile());
  for (Piece piece : level.board.pieces) {
    const std::vector<PieceType>& types = game.about().types_of(piece.kind);
    const auto type = std::ranges::find(types, before.type_of(piece).noun, &PieceType::noun);
    if (type == types.end()) {
      missing = before.type_of(piece).noun;
      continue;
    }
    piece.type = static_cast<int>(type - types.begin());
    board.pieces.push_back(std::move(piece));
  }
  board.sort_pieces();
  return board;
}

/// As if its rows had been typed in the other game's file.
std::optional<Board> board_by_legend(const Level& level, const Game& game) {
  BoardText text = level.game->notation().write(level.board);
  if (text.cells.find_first_not_of(game.notation().alphabet()) != std::string::npos) return std::nullopt;
  Flaws flaws;
  Board board = game.notation().read(std::move(text), flaws);
  return has_fatal(flaws) ? std::nullopt : std::optional(std::move(board));
}

/// Editions list the types that bear on play in one order, whatever they call them.
std::optional<Board> board_by_places(const Level& level, const Game& edition) {
  Board board = level.board;
  std::ranges::replace(board.tiles, level.game->about().empty_tile(), edition.about().empty_tile());
  std::erase_if(board.pieces, [&](const Piece& piece) {
    return piece.type >= std::ssize(edition.about().types_of(piece.kind));
  });
  return has_fatal(edition.inspector().inspect(board)) ? std::nullopt : std::optional(std::move(board));
}

}  // namespace

const Game& game_from_source(std::string_view source, const std::string& file, Catalog& catalog) {
  for (const Game* game : catalog.games()) {
    if (!source.empty() && game->about().source == source) return *game;
  }
  LevelReader reader(bytes_of(source), file, catalog);
  const std::optional<Entry> first = reader.next();
  // A level file may name a game, but that does not make it the game's file.
  const bool names_game = first && !first->is_file_fault && first->origin.format != Format::of_game;
  if (first && !names_game && first->level.game != nullptr && !first->level.game->about().source.empty())
    return *first->level.game;
  if (first && first->is_file_fault && !first->diagnostics.empty() && first->diagnostics.front().line > 0) {
    const Diagnostic& fault = first->diagnostics.front();
    throw InputError(fmt::format("{}:{}: {}", file, fault.line, fault.message));
  }
  throw InputError(file + " does not hold the rules of a game");
}

const Game& game_from_file(const std::string& file, Catalog& catalog) {
  constexpr std::size_t most_mebibytes = 64;
  return game_from_source(read_whole_file(file, most_mebibytes), file, catalog);
}

std::string game_caption(const Game& game, int width) {
  return game.about().source.empty() ? std::string(game.name()) : shortened(game.about().title, width);
}

Level in_edition(Level level, const Game& edition) {
  if (&edition == level.game) return level;
  const std::string id = level_id(*level.game, level.board);
  std::string missing;
  const auto is_same = [&](const std::optional<Board>& board) {
    return board && level_id(edition, *board) == id;
  };
  // The legend goes first, so that the level gains any decoration that the file's own have gained.
  std::optional<Board> board = board_by_legend(level, edition);
  if (!is_same(board)) board = board_by_names(level, edition, missing);
  if (!is_same(board)) board = board_by_places(level, edition);
  if (!is_same(board)) return level;
  level.game = &edition;
  level.board = std::move(*board);
  return level;
}

Level in_own_edition(Level level, const Catalog& catalog) {
  const Game* own = level.game->about().source.empty() ? nullptr : catalog.find(level.game->name());
  return own == nullptr ? level : in_edition(std::move(level), *own);
}

Level under_rules(Level level, const Game& game) {
  if (game.name() == level.game->name()) level = in_edition(std::move(level), game);
  std::string missing;
  std::optional<Board> board = board_by_names(level, game, missing);
  if (!missing.empty()) {
    // A character may show what an object was renamed to, but must not turn it into another of the old ones.
    const std::vector<Piece> kept = std::move(board->pieces);
    board = board_by_legend(level, game);
    const auto is_mistaken = [&](const Piece& piece) {
      return std::ranges::count(kept, piece) == 0 &&
             std::ranges::count(level.game->about().types_of(piece.kind), game.about().type_of(piece).noun,
                                &PieceType::noun) > 0;
    };
    if (board && std::ranges::any_of(board->pieces, is_mistaken)) board.reset();
  }
  if (!board) throw InputError(fmt::format("the game has no {} any more", missing));
  for (const Flaw& flaw : game.inspector().inspect(*board)) {
    if (flaw.harm != Harm::warning) throw InputError(flaw.message);
  }
  level.game = &game;
  level.board = std::move(*board);
  level.par.reset();
  level.given_solution.reset();
  return level;
}

}  // namespace levelsmith
