#include "games/snakebird/fast_path/fallback.hpp"

#include "games/snakebird/rules/rules.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr SizeClass fallback_class(int board_words) {
  return {.board_words = board_words, .key_words = 2, .birds = 5, .blocks = 6};
}

template <SizeClass Class>
class RulesFallback final : public Fallback {
 public:
  RulesFallback(const Board& board, const KeyLayout& layout) : rules_(board, layout) {}

  [[nodiscard]] Key start() const override { return rules_.pack(rules_.start()); }

  Outcome step(Key& key, int bird, Direction direction) const override {
    Position<Class> from;
    Position<Class> to;
    rules_.unpack(key, from);
    const Outcome outcome = rules_.step(from, bird, direction, to).outcome;
    if (outcome == Outcome::playing) key = rules_.pack(to);
    return outcome;
  }

 private:
  Rules<Class> rules_;
};

}  // namespace

bool Fallback::takes(const KeyLayout& layout) {
  return fallback_class(max_side).fits(layout);
}

std::unique_ptr<Fallback> Fallback::make(const Board& board, const KeyLayout& layout) {
  return with_first_fit<fallback_class(2), fallback_class(4), fallback_class(8), fallback_class(max_side)>(
      layout, [&]<SizeClass Class>() -> std::unique_ptr<Fallback> {
        return std::make_unique<RulesFallback<Class>>(board, layout);
      });
}

}  // namespace levelsmith::snakebird
