#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith {
namespace {

/// What the free cells may yet mend.
bool is_flaw_of_the_unfinished(std::string_view code) {
  return code == "not-at-rest" || code == "leak" || code == "starts-solved" ||
         (code.starts_with("missing-") && code != "missing-board") ||
         (code.ends_with("-count") && code != "wrong-count");
}

Level read_filled(std::string text, char filling, const std::string& file, Catalog& catalog,
                  const Game* game) {
  std::ranges::replace(text, '?', filling);
  LevelReader reader(bytes_of(text), file, catalog, game);
  std::optional<Entry> entry = reader.next();
  for (const Diagnostic& found : entry.value().diagnostics) {
    if (found.severity == Severity::error && !is_flaw_of_the_unfinished(found.code)) {
      throw InputError(fmt::format("{}:{}:{}: {}", file, found.line, found.column, found.message));
    }
  }
  if (const auto second = reader.next()) {
    throw InputError(fmt::format("{}:{}: a template holds one board", file, second->origin.start.line));
  }
  return std::move(entry->level);
}

}  // namespace

BoardTemplate read_template(std::string_view text, const std::string& file, Catalog& catalog,
                            const Game* game) {
  // The cells that differ between two fillings are the free ones, wherever the reader finds the board.
  Level empty = read_filled(std::string(text), '.', file, catalog, game);
  const Level solid = read_filled(std::string(text), '#', file, catalog, empty.game);
  BoardTemplate board_template{empty.game, std::move(empty.board), {}};
  if (solid.board.size != board_template.board.size)
    throw InputError(fmt::format("{}: a row is not clearly a row", file));
  for (std::size_t index = 0; index < solid.board.tiles.size(); ++index) {
    board_template.locked.push_back(board_template.board.tiles[index] == solid.board.tiles[index]);
    if (!board_template.locked.back()) board_template.board.tiles[index] = empty.game->about().empty_tile();
  }
  return board_template;
}

}  // namespace levelsmith
