#include "games/snakebird/express/referee.hpp"

#include "games/snakebird/rules.hpp"

namespace levelsmith::snakebird {
namespace {

constexpr SizeClass refereed_class(int board_words) {
  return {.board_words = board_words, .key_words = 2, .birds = 5, .blocks = 6};
}

template <SizeClass Class>
class RulesReferee final : public Referee {
 public:
  RulesReferee(const Board& board, const Census& census) : rules_(board, census) {}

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

bool Referee::takes(const Census& census) {
  return refereed_class(max_side).fits(census);
}

std::unique_ptr<Referee> Referee::make(const Board& board, const Census& census) {
  return with_first_fit<refereed_class(2), refereed_class(4), refereed_class(8), refereed_class(max_side)>(
      census, [&]<SizeClass Class>() -> std::unique_ptr<Referee> {
        return std::make_unique<RulesReferee<Class>>(board, census);
      });
}

}  // namespace levelsmith::snakebird
