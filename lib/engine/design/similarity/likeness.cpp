#include "engine/design/similarity/likeness.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "engine/core/random.hpp"
#include "engine/game/legend.hpp"

namespace levelsmith {
namespace {

/// Orientations 4 to 7 mirror first. Only steps turn.
constexpr int oriented_control(int control, int orientation) {
  if (control >= step_count) return control;
  return ((orientation < 4 ? control : 4 - control) + orientation) & 3;
}

Cell oriented_cell(Cell cell, Size size, int orientation) {
  if ((orientation & 1) != 0) cell.row = size.rows - 1 - cell.row;
  if ((orientation & 2) != 0) cell.col = size.cols - 1 - cell.col;
  return (orientation & 4) != 0 ? Cell{cell.col, cell.row} : cell;
}

/// One character a cell that says nothing of which way a thing faces, or of its colour.
std::string plain_contents(const Declaration& about, const Board& board) {
  std::string contents = board.tiles;
  for (const Tile& tile : about.tiles) {
    if (facing_of(about, tile))
      std::ranges::replace(contents, tile.character, tile_facing(about, tile, Direction::up));
  }
  for (const Piece& piece : board.pieces) {
    const int type = about.type_of(piece).facing ? item_facing(about, piece.type, Direction::up) : piece.type;
    // Different stacks seldom add up alike.
    const auto mark = static_cast<char>(scramble(type) % 64 - scramble(0) % 64);
    for (const Cell cell : piece.cells) {
      char& content = contents[board.size.index(cell)];
      content =
          static_cast<char>((content == board.at(cell) ? static_cast<int>(piece.kind) : content + 1) + mark);
    }
  }
  return contents;
}

}  // namespace

Route::Route(std::span<const Move> moves) {
  for (const Move move : moves.first(std::min<std::size_t>(moves.size(), most_moves))) {
    const int control = std::min(move.control, most_controls - 1);
    controls_.flip_field(control_bits * size_++, control);
    ++counts_[control];
  }
}

double Route::likeness(const Route& other, double floor) const {
  const double half_total = (size_ + other.size_) / 2.0;
  const double needed = floor * half_total;
  if (std::min(size_, other.size_) <= needed) return 0;
  int best = 0;
  for (int orientation = 0; orientation < orientation_count; ++orientation) {
    int at_most = 0;
    for (int control = 0; control < most_controls; ++control) {
      at_most += std::min(counts_[oriented_control(control, orientation)], other.counts_[control]);
    }
    if (at_most > needed && at_most > best) best = std::max(best, common_moves(other, orientation));
  }
  return best / half_total;
}

/// The bit-parallel longest common subsequence, a word of this route at a time.
int Route::common_moves(const Route& other, int orientation) const {
  std::array<bool, most_moves> carries{};
  int common = 0;
  for (int first = 0; first < size_; first += word_bits) {
    std::array<std::uint64_t, most_controls> places{};
    for (int i = first; i < std::min<int>(size_, first + word_bits); ++i) {
      places[(*this)[i]] |= std::uint64_t{1} << (i - first);
    }
    std::uint64_t unmatched = ~std::uint64_t{0};
    for (int j = 0; j < other.size_; ++j) {
      const std::uint64_t matches = unmatched & places[oriented_control(other[j], orientation)];
      const __uint128_t sum = __uint128_t{unmatched} + matches + (carries[j] ? 1U : 0U);
      carries[j] = (sum >> word_bits) != 0;
      unmatched = static_cast<std::uint64_t>(sum) | (unmatched ^ matches);
    }
    common += count_bits(~unmatched);
  }
  return common;
}

Layout::Layout(const Game& game, const Board& board, int orientation) {
  constexpr int hashes_per_key = 4;
  // Any one content can go unmarked, and this is the commonest in most games.
  constexpr char unmarked = '.';
  std::array<std::uint32_t, key_count * hashes_per_key> least{};
  least.fill(UINT32_MAX);
  std::array<int, 256> tally{};
  const std::string contents = plain_contents(game.about(), board);
  for (int index = 0; index < board.size.area(); ++index) {
    const auto content = static_cast<unsigned char>(contents[index]);
    ++tally[content];
    if (content == unmarked) continue;
    const Cell cell = oriented_cell(board.size.cell(index), board.size, orientation);
    const std::uint64_t feature = scramble((std::uint64_t{content} + 1) << 32 | cell.row << 16 | cell.col);
    parity_.flip(static_cast<int>(feature >> 56));
    for (std::size_t i = 0; i < least.size(); ++i) {
      least[i] = std::min(least[i], static_cast<std::uint32_t>(feature + i * (feature >> 24)) * 0x9e3779b1U);
    }
  }
  weight_ = board.size.area() - std::ranges::max(tally);
  for (std::size_t i = 0; i < least.size(); ++i) {
    std::uint32_t& key = keys_[i / hashes_per_key];
    key = static_cast<std::uint32_t>(scramble(std::uint64_t{key} << 32 | least[i]));
  }
}

double Layout::likeness(const Layout& other) const {
  // Beyond this, flips cancel too often for their number to mean anything.
  constexpr int most_telling = 64;
  if (weight_ == 0 || other.weight_ == 0) return 0;
  const int differences = (parity_ ^ other.parity_).count();
  if (differences > most_telling) return 0;
  return std::max(0.0, 1 - static_cast<double>(differences) / (weight_ + other.weight_));
}

Fingerprint::Fingerprint(const Game& game, const Board& board, std::span<const Move> solution)
    : route(solution) {
  for (int orientation = 0; orientation < orientation_count; ++orientation) {
    layouts[orientation] = Layout(game, board, orientation);
  }
}

double Fingerprint::likeness(const Route& other_route, const Layout& other_layout, double floor) const {
  constexpr int shortest_telling = 10;
  double best =
      std::min(route.size(), other_route.size()) < shortest_telling ? 0 : route.likeness(other_route, floor);
  for (const Layout& layout : layouts) best = std::max(best, layout.likeness(other_layout));
  return best;
}

}  // namespace levelsmith
