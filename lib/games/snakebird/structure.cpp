#include "games/snakebird/structure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {

namespace {

std::string_view noun_of(PieceKind kind) {
  return game(true).about().types_of(kind).front().noun;
}

void check_piece_count(const Board& board, PieceKind kind, int limit, std::string_view code, Flaws& flaws) {
  const int count = board.count(kind);
  if (count <= limit) return;
  const std::string_view plural = kind == fruit_piece ? "" : "s";
  flaws.push_back(
      {Harm::fatal, code,
       fmt::format("the board has {} {}{}; the limit is {}", count, noun_of(kind), plural, limit)});
}

void check_ids(const Board& board, Flaws& flaws) {
  for (std::size_t i = 1; i < board.pieces.size(); ++i) {
    const Piece& piece = board.pieces[i];
    const Piece& before = board.pieces[i - 1];
    if (piece.kind == fruit_piece || piece.kind != before.kind || piece.id != before.id) continue;
    flaws.push_back({Harm::fatal, "repeated-id",
                     fmt::format("two {}s have the id {}", noun_of(piece.kind), piece.id),
                     piece.cells.front()});
  }
}

/// The first thing wrong with where a piece lies. `owners` has, by cell, the pieces so far.
std::optional<Flaw> place_piece(const Board& board, const Piece& piece, std::vector<const Piece*>& owners) {
  const std::string_view noun = noun_of(piece.kind);
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    const Cell cell = piece.cells[i];
    if (!board.size.contains(cell))
      return Flaw{Harm::fatal, "overlap", fmt::format("a {} is off the board", noun)};
    const auto overlap = [&](std::string_view other) {
      return Flaw{Harm::fatal, "overlap", fmt::format("a {} overlaps {}", noun, other), cell};
    };
    const Piece*& owner = owners[board.size.index(cell)];
    if (board.at(cell) == ground) return overlap("the ground");
    if (board.at(cell) == spike) return overlap("a spike");
    if (board.at(cell) == water) return overlap("water");
    if (owner != nullptr)
      return overlap(owner == &piece ? "itself" : fmt::format("a {}", noun_of(owner->kind)));
    owner = &piece;
    if (piece.kind == bird_piece && i > 0 && manhattan_distance(cell, piece.cells[i - 1]) != 1) {
      return Flaw{Harm::fatal, "stray-body", "this body cell does not touch the one ahead of it", cell};
    }
  }
  return std::nullopt;
}

void check_pieces(const Board& board, Flaws& flaws) {
  check_piece_count(board, bird_piece, max_birds, "too-many-birds", flaws);
  check_piece_count(board, block_piece, max_blocks, "too-many-blocks", flaws);
  check_piece_count(board, fruit_piece, max_fruit, "too-many-fruit", flaws);
  if (!flaws.empty()) return;
  if (board.count(bird_piece) == 0) flaws.push_back({Harm::fatal, "missing-head", "the board has no bird"});
  check_ids(board, flaws);
  std::vector<const Piece*> owners(board.tiles.size());
  for (const Piece& piece : board.pieces) {
    if (auto flaw = place_piece(board, piece, owners)) flaws.push_back(std::move(*flaw));
  }
}

void check_portal_pair(const Board& board, Flaws& flaws) {
  const std::vector<Cell> portals = board.cells_of(portal);
  if (portals.empty() || portals.size() == 2) return;
  flaws.push_back({Harm::fatal, "portal-count",
                   fmt::format("the board has {}; it needs two or none", counted(portals.size(), "portal")),
                   portals[std::min<std::size_t>(2, portals.size() - 1)]});
}

void check_nothing_is_classic(const Board& board, Flaws& flaws) {
  const auto refuse = [&](std::string_view what, Cell cell) {
    flaws.push_back({Harm::fatal, "unknown-tile", fmt::format("only snakebird-classic has {}", what), cell});
  };
  const auto block = std::ranges::find(board.pieces, block_piece, &Piece::kind);
  if (block != board.pieces.end()) refuse("blocks", block->cells.front());
  if (const auto portals = board.cells_of(portal); !portals.empty()) refuse("portals", portals.front());
  if (const auto wet = board.cells_of(water); !wet.empty()) refuse("water", wet.front());
}

}  // namespace

std::vector<const Piece*> unheld_pieces(const Board& board) {
  std::vector<bool> holds(board.tiles.size());
  const auto is_held = [&](const Piece* piece) {
    return piece->kind == fruit_piece || std::ranges::any_of(piece->cells, [&](Cell cell) {
             const Cell below = neighbour(cell, Direction::down);
             if (!board.size.contains(below)) return false;
             return holds[board.size.index(below)] || board.at(below) == ground ||
                    (piece->kind == block_piece && board.at(below) == spike);
           });
  };
  std::vector<const Piece*> unheld;
  unheld.reserve(board.pieces.size());
  for (const Piece& piece : board.pieces) unheld.push_back(&piece);
  for (auto held = std::ranges::find_if(unheld, is_held); held != unheld.end();
       held = std::ranges::find_if(unheld, is_held)) {
    for (const Cell cell : (*held)->cells) holds[board.size.index(cell)] = true;
    unheld.erase(held);
  }
  return unheld;
}

Flaws check_structure(const Board& board, bool classic) {
  Flaws flaws;
  if (!check_sides(board.size, max_side, flaws)) return flaws;
  check_pieces(board, flaws);
  if (classic) {
    check_portal_pair(board, flaws);
  } else {
    check_nothing_is_classic(board, flaws);
    check_not_repeated(board, exit, "exit", Harm::error, "repeated-exit", flaws);
  }
  // The classic rules allow any number of exits: without one, a board is whole, and only unsolvable.
  if (board.tiles.find(exit) == std::string::npos && (!classic || has_fatal(flaws))) {
    flaws.push_back({Harm::error, "missing-exit", "the board has no exit 'X'"});
  }
  if (has_fatal(flaws)) return flaws;
  for (const Piece* piece : unheld_pieces(board)) {
    flaws.push_back({classic ? Harm::warning : Harm::error, "not-at-rest",
                     fmt::format("nothing holds this {} up", noun_of(piece->kind)), piece->cells.front()});
  }
  return flaws;
}

}  // namespace levelsmith::snakebird
