#include "games/snakebird/fast_path/fast_expander.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/cpu.hpp"
#include "games/snakebird/fast_path/fallback.hpp"
#include "games/snakebird/fast_path/keyed_map.hpp"

namespace levelsmith::snakebird {
namespace {

template <int To, int From>
Bits<To> resized(const Bits<From>& key) {
  Bits<To> result;
  std::copy_n(key.words.begin(), std::min(To, From), result.words.begin());
  return result;
}

template <int KeyWords>
class FastExpander final : public Expander<KeyWords> {
 public:
  using Key = Bits<KeyWords>;
  using Totals = typename Expander<KeyWords>::Totals;

  FastExpander(const Board& board, const KeyLayout& layout, std::unique_ptr<Fallback> fallback)
      : Expander<KeyWords>(resized<KeyWords>(fallback->start()), layout.birds),
        tables_(board, layout),
        fallback_(std::move(fallback)) {}

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    return run_with_best_instructions([=, this] { return expand_all(states, sets, successors); });
  }

 private:
  Totals expand_all(std::span<const Key> states, MoveSets* __restrict sets,
                    Key* __restrict successors) const {
    using MoveResult = PieceMap::MoveResult;
    KeyedMap<KeyWords> keyed(tables_);
    PieceMap& pieces = keyed.pieces;
    Totals totals;
    for (const Key& state : states) {
      keyed.load(state);
      // Only the start can be unsettled, such as with a head that waits on an open exit.
      const bool is_start = state == this->start;
      MoveSets moves;
      for_each_bit(pieces.birds_present(), [&](int bird) {
        const PieceMap::Mover mover = pieces.lift_tail(bird);
        const auto crawl = keyed.crawl_of(bird);
        for_each_bit(crawl.ways, [&](int way) {
          const std::uint32_t move = 1U << (4 * bird + way);
          auto update = keyed.update_after(crawl, way);
          MoveResult result = pieces.try_move(mover, way, update);
          if (is_start && result != MoveResult::refused) result = MoveResult::undecided;
          if (result == MoveResult::playing) {
            moves.playing |= move;
            successors[totals.successors++] = keyed.key_of(update);
          } else if (result != MoveResult::undecided) {
            moves.losing |= result == MoveResult::lost ? move : 0;
          } else {
            Fallback::Key next = resized<2>(state);
            const Outcome outcome = fallback_->step(next, bird, static_cast<Direction>(way));
            moves.add(move, outcome);
            if (outcome == Outcome::playing) successors[totals.successors++] = resized<KeyWords>(next);
          }
        });
        pieces.lower_tail(mover);
      });
      totals.any_win = totals.any_win || moves.winning != 0;
      *sets++ = moves;
    }
    return totals;
  }

  LevelTables tables_;
  std::unique_ptr<Fallback> fallback_;
};

}  // namespace

bool suits_fast_path(const Board& board, const KeyLayout& layout) {
  const auto is_short = [&](const Piece& piece) {
    return std::ssize(piece.cells) + (piece.kind == bird_piece ? layout.fruit : 0) <= PieceMap::most_cells;
  };
  return layout.birds + layout.blocks <= PieceMap::most_things && Fallback::takes(layout) &&
         std::ranges::all_of(board.pieces, is_short);
}

std::unique_ptr<AnyExpander> make_fast_expander(const Board& board, const KeyLayout& layout) {
  if (layout.key_bits() <= word_bits)
    return std::make_unique<FastExpander<1>>(board, layout, Fallback::make(board, layout));
  return std::make_unique<FastExpander<2>>(board, layout, Fallback::make(board, layout));
}

}  // namespace levelsmith::snakebird
