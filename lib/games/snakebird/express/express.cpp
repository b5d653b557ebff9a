#include "games/snakebird/express/express.hpp"

#include <algorithm>
#include <utility>

#include "games/snakebird/express/keyed_stage.hpp"
#include "games/snakebird/express/referee.hpp"

namespace levelsmith::snakebird {
namespace {

template <int To, int From>
Bits<To> resized(const Bits<From>& key) {
  Bits<To> result;
  std::copy_n(key.words.begin(), std::min(To, From), result.words.begin());
  return result;
}

template <int KeyWords>
class Express final : public Expander<KeyWords> {
 public:
  using Key = Bits<KeyWords>;
  using Totals = typename Expander<KeyWords>::Totals;

  Express(const Board& board, const Census& census, std::unique_ptr<Referee> referee)
      : Expander<KeyWords>(resized<KeyWords>(referee->start()), census.key_bits(), census.birds),
        scene_(board, census),
        referee_(std::move(referee)) {}

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    return run_with_best_instructions([=, this] { return expand_all(states, sets, successors); });
  }

 private:
  Totals expand_all(std::span<const Key> states, MoveSets* __restrict sets,
                    Key* __restrict successors) const {
    using Verdict = Stage::Verdict;
    KeyedStage<KeyWords> keyed(scene_);
    Stage& stage = keyed.stage;
    Totals totals;
    for (const Key& state : states) {
      keyed.load(state);
      // Only the start can be unsettled, such as with a head that waits on an open exit.
      const bool is_start = state == this->start;
      MoveSets moves;
      for_each_bit(stage.birds_present(), [&](int bird) {
        const Stage::Mover mover = stage.lift_tail(bird);
        const auto crawl = keyed.crawl_of(bird);
        for_each_bit(crawl.ways, [&](int way) {
          const std::uint32_t move = 1U << (4 * bird + way);
          auto ledger = keyed.ledger_after(crawl, way);
          Verdict verdict = stage.try_move(mover, way, ledger);
          if (is_start && verdict != Verdict::refused) verdict = Verdict::undecided;
          if (verdict == Verdict::playing) {
            moves.playing |= move;
            successors[totals.successors++] = keyed.key_of(ledger);
          } else if (verdict != Verdict::undecided) {
            moves.losing |= verdict == Verdict::lost ? move : 0;
          } else {
            Referee::Key next = resized<2>(state);
            const Outcome outcome = referee_->step(next, bird, static_cast<Direction>(way));
            moves.add(move, outcome);
            if (outcome == Outcome::playing) successors[totals.successors++] = resized<KeyWords>(next);
          }
        });
        stage.lower_tail(mover);
      });
      totals.any_win = totals.any_win || moves.winning != 0;
      *sets++ = moves;
    }
    return totals;
  }

  Scene scene_;
  std::unique_ptr<Referee> referee_;
};

}  // namespace

bool suits_express(const Board& board, const Census& census) {
  const auto is_short = [&](const Piece& piece) {
    return std::ssize(piece.cells) + (piece.kind == PieceKind::bird ? census.fruit : 0) <= Stage::most_cells;
  };
  return census.birds + census.blocks <= Stage::most_things && Referee::takes(census) &&
         std::ranges::all_of(board.pieces, is_short);
}

template <int KeyWords>
std::unique_ptr<Expander<KeyWords>> make_express(const Board& board, const Census& census) {
  return std::make_unique<Express<KeyWords>>(board, census, Referee::make(board, census));
}

template std::unique_ptr<Expander<1>> make_express(const Board&, const Census&);
template std::unique_ptr<Expander<2>> make_express(const Board&, const Census&);

}  // namespace levelsmith::snakebird
