#include "engine/design/validate/duplicates.hpp"

#include <fmt/core.h>

#include <functional>

#include "engine/core/random.hpp"

namespace levelsmith {

namespace {

std::size_t exact_hash_of(const Board& board) {
  std::uint64_t hash = std::hash<std::string>()(board.tiles) + board.size.cols;
  for (const Piece& piece : board.pieces) {
    hash = scramble(hash + piece.id);
    for (const Cell cell : piece.cells) hash = scramble(hash + board.size.index(cell));
  }
  return hash;
}

}  // namespace

std::optional<Diagnostic> DuplicateFinder::check(const Entry& entry, const std::string& id) {
  const std::size_t exact_hash = exact_hash_of(entry.level.board);
  const auto [first, is_new] =
      firsts_.try_emplace(std::stoull(id, nullptr, 16), First{entry.level.source, exact_hash});
  if (is_new) return std::nullopt;
  return entry.diagnose(
      {Harm::warning, "duplicate",
       fmt::format("this is the same puzzle as {}{}", first->second.source,
                   first->second.exact_hash == exact_hash ? "" : ", mirrored, turned or recoloured")});
}

}  // namespace levelsmith
