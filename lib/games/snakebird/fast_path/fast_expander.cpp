#include "games/snakebird/fast_path/fast_expander.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/cpu.hpp"
#include "engine/core/move.hpp"
#include "games/snakebird/fast_path/batches.hpp"

namespace levelsmith::snakebird {
namespace {

/// The widest registers that the processor has and that so many states would fill.
auto widest_for([[maybe_unused]] std::size_t states) {
#ifdef __x86_64__
  static const bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  if (use_wide_instructions.load(std::memory_order_relaxed))
    return has_avx512 && states > 16 ? expand_avx512 : expand_avx2;
#endif
  return expand_plain;
}

template <int KeyWords>
class FastExpander final : public Expander<KeyWords> {
 public:
  using Key = Bits<KeyWords>;
  using Totals = typename Expander<KeyWords>::Totals;

  FastExpander(const Board& board, const KeyLayout& layout)
      : Expander<KeyWords>({}, step_count * layout.birds),
        tables_(board, layout),
        fallback_(Fallback::make(board, layout)) {
    fallback_->write_start(this->start.words.data());
  }

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    std::size_t count = 0;
    if (states.size() >= least_for_a_batch) {
      count = widest_for(states.size())({&tables_, fallback_.get(), KeyWords, states.front().words.data(),
                                         states.size(), sets, successors->words.data()});
    } else {
      for (std::size_t i = 0; i < states.size(); ++i) {
        sets[i] = fallback_->expand(states[i].words.data(), ~0U, successors[count].words.data());
        count += count_bits(sets[i].playing);
      }
    }
    return {count, std::any_of(sets, sets + states.size(),
                               [](const MoveSets& moves) { return moves.winning != 0; })};
  }

 private:
  /// A register takes as long for one state as for a full load.
  static constexpr std::size_t least_for_a_batch = 3;

  LevelTables tables_;
  std::unique_ptr<Fallback> fallback_;
};

}  // namespace

bool suits_fast_path(const Board& board, const KeyLayout& layout) {
  const int longest_bird = (layout.trail_bits + 1) / 2;
  int cells = layout.birds * longest_bird;
  for (const Piece& piece : board.pieces)
    cells += piece.kind == bird_piece ? 0 : static_cast<int>(piece.cells.size());
  return layout.size.rows < fall::most_rows && longest_bird <= LevelTables::most_bird_cells &&
         cells <= LevelTables::most_cells && layout.birds + layout.blocks < LevelTables::most_things &&
         Fallback::takes(layout);
}

std::unique_ptr<AnyExpander> make_fast_expander(const Board& board, const KeyLayout& layout) {
  const int words = Fallback::key_words(layout);
  if (words == 1) return std::make_unique<FastExpander<1>>(board, layout);
  if (words == 2) return std::make_unique<FastExpander<2>>(board, layout);
  return std::make_unique<FastExpander<Fallback::most_key_words>>(board, layout);
}

}  // namespace levelsmith::snakebird
