#include "games/snakebird/fast_path/fallback.hpp"

#include "games/snakebird/fast_path/level_tables.hpp"
#include "games/snakebird/rules/rules.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr SizeClass fallback_class(int board_words, int key_words) {
  return {.board_words = board_words,
          .key_words = key_words,
          .birds = LevelTables::most_birds,
          .blocks = LevelTables::most_blocks};
}

constexpr SizeClass widest_fallback = fallback_class(max_side, Fallback::most_key_words);

template <SizeClass Class>
class RulesFallback final : public Fallback {
 public:
  RulesFallback(const Board& board, const KeyLayout& layout)
      : rules_(board, layout), words_(key_words(layout)) {}

  void write_start(std::uint64_t* key) const override { copy(rules_.pack(rules_.start()).words.data(), key); }

  MoveSets expand(const std::uint64_t* key, std::uint32_t moves, std::uint64_t* successors) const override {
    Bits<Class.key_words> state;
    copy(key, state.words.data());
    Position<Class> from;
    Position<Class> to;
    rules_.unpack(state, from);
    MoveSets sets;
    for (int bird = 0; bird < rules_.actor_count(); ++bird, moves >>= 4) {
      for (unsigned open = moves & rules_.open_controls(from, bird); open != 0; open &= open - 1) {
        const int way = std::countr_zero(open);
        const Outcome outcome = rules_.step(from, bird, static_cast<Direction>(way), to).outcome;
        sets.add(1U << (4 * bird + way), outcome);
        if (outcome != Outcome::playing) continue;
        copy(rules_.pack(to).words.data(), successors);
        successors += words_;
      }
    }
    return sets;
  }

 private:
  void copy(const std::uint64_t* from, std::uint64_t* to) const {
    for (int word = 0; word < Class.key_words && word < words_; ++word) to[word] = from[word];
  }

  Rules<Class> rules_;
  int words_;
};

}  // namespace

int Fallback::key_words(const KeyLayout& layout) {
  const int words = (layout.key_bits() + word_bits - 1) / word_bits;
  return words <= 2 ? words : most_key_words;
}

bool Fallback::takes(const KeyLayout& layout) {
  return widest_fallback.fits(layout);
}

std::unique_ptr<Fallback> Fallback::make(const Board& board, const KeyLayout& layout) {
  return with_first_fit<fallback_class(2, 2), fallback_class(8, 2), widest_fallback>(
      layout, [&]<SizeClass Class>() -> std::unique_ptr<Fallback> {
        return std::make_unique<RulesFallback<Class>>(board, layout);
      });
}

}  // namespace levelsmith::snakebird
