#include <algorithm>

#include "engine/game/designer.hpp"

namespace levelsmith {

/// The default random boards and edits.
class TileEditor {
 public:
  TileEditor(const Designer& designer, const BoardSpec& spec, Random& random, Board& board)
      : designer_(designer), spec_(spec), random_(random), board_(board) {}

  bool draw() {
    const int free = static_cast<int>(spec_.free.cells().size());
    for (const char tile : moved_) {
      if (board_.tiles.find(tile) == std::string::npos && !place(tile)) return false;
    }
    const Range<int> allowed = spec_.hazards;
    const int usual = added_.empty() ? 0 : random_.between(free / 25, free / 9 + 1);
    for (int left = std::clamp(usual, *allowed.low, *allowed.high) - designer_.count_hazards(board_);
         left > 0; --left) {
      if (!place(random_.pick(added_))) return false;
    }
    for (int left = random_.between(free / 20, free / 10); left > 0; --left) build_wall();
    return true;
  }

  bool mutate() {
    const Cell cell = spec_.free.pick(random_);
    const int roll = random_.below(100);
    if (roll < 4) return move_to(moved_.front(), cell);
    if (roll < 7) return move_to(moved_.back(), cell);
    if (roll < 30) return trade_with_neighbour(cell);
    char& tile = board_.at(cell);
    if (std::ranges::count(moved_, tile) > 0) return trade_with_neighbour(cell);
    const char before = tile;
    const std::size_t place = std::ranges::find(added_, before) - added_.begin();
    const auto kinds = static_cast<int>(added_.size());
    if (roll < 65 && kinds > (place < added_.size() ? 1 : 0)) {
      tile = place < added_.size() ? added_[(place + random_.between(1, kinds - 1)) % kinds]
                                   : random_.pick(added_);
    } else if (place < added_.size()) {
      tile = random_.chance(0.5) ? wall_ : floor_;
    } else {
      tile = before == wall_ ? floor_ : wall_;
    }
    const bool any_number = spec_.hazards == Range<int>{0, board_.size.area()};
    return any_number || designer_.role_of(before) == designer_.role_of(tile) ||
           designer_.fits(spec_, board_);
  }

 private:
  bool place(char tile) {
    constexpr int tries = 50;
    for (int i = 0; i < tries; ++i) {
      char& held = board_.at(spec_.free.pick(random_));
      if (held != floor_) continue;
      held = tile;
      return true;
    }
    return false;
  }

  void build_wall() {
    Cell cell = spec_.free.pick(random_);
    const Direction way = random_.pick(all_directions);
    for (int left = random_.between(1, 4); left > 0 && spec_.free.contains(cell); --left) {
      if (board_.at(cell) == floor_) board_.at(cell) = wall_;
      cell = neighbour(cell, way);
    }
  }

  bool trade(Cell a, Cell b) {
    if (!spec_.free.contains(b) || board_.at(a) == board_.at(b)) return false;
    std::swap(board_.at(a), board_.at(b));
    return true;
  }

  bool move_to(char tile, Cell cell) {
    return board_.at(cell) == floor_ &&
           trade(cell, board_.size.cell(static_cast<int>(board_.tiles.find(tile))));
  }

  bool trade_with_neighbour(Cell cell) {
    const Direction first = random_.pick(all_directions);
    for (int turn = 0; turn < 4; ++turn) {
      if (trade(cell, neighbour(cell, turned(first, turn)))) return true;
    }
    return false;
  }

  const Designer& designer_;
  std::string_view moved_ = designer_.moved_tiles_;
  std::string_view added_ = designer_.added_tiles_;
  char floor_ = designer_.empty_;
  char wall_ = designer_.wall_;
  const BoardSpec& spec_;
  Random& random_;
  Board& board_;
};

bool Designer::draw(const BoardSpec& spec, Random& random, Board& board) const {
  board = spec.start ? *spec.start : Board{spec.size(), std::string(spec.size().area(), empty_)};
  return TileEditor(*this, spec, random, board).draw() && fits(spec, board);
}

bool Designer::mutate(const BoardSpec& spec, Random& random, Board& board) const {
  return TileEditor(*this, spec, random, board).mutate();
}

}  // namespace levelsmith
