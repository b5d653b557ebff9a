#include "engine/game/evaluator.hpp"

#include <algorithm>

#include "engine/core/random.hpp"
#include "engine/game/guide.hpp"
#include "engine/game/walking.hpp"
#include "games/snakebird/search/events.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

/// The `width` bits of a key from `offset` on, for a width from 1 to 63.
std::uint64_t key_field(const std::uint64_t* key, int offset, int width) {
  const int shift = offset & 63;
  std::uint64_t value = key[offset >> 6] >> shift;
  if (shift + width > word_bits) value |= key[(offset >> 6) + 1] << (word_bits - shift);
  return value & low_bits(width);
}

/// The player is drawn to the nearest fruit and then to the exit, around ground and spikes and through the
/// portals, as if birds could fly. A state with less fruit left always looks better.
class BirdEvaluator final : public Evaluator {
 public:
  BirdEvaluator(const Board& board, bool is_classic)
      : board_(&board),
        layout_(board, is_classic),
        area_(board.size.area()),
        steps_(area_ * (layout_.fruit + 1), boost::container::default_init) {
    Walking walking(board, std::string_view(std::array{ground, spike, water}.data(), 3));
    if (const auto portals = places_of(portal); portals.size() == 2) walking.join(portals[0], portals[1]);
    walking.measure(places_of(exit), steps_.data());
    for (int fruit = 0; fruit < layout_.fruit; ++fruit) {
      walking.measure(std::array{fruit_cell(fruit)}, &steps_[area_ * (fruit + 1)]);
    }
  }

  /// The longer of every bird's way to the exit, and the way there past the farthest fruit.
  [[nodiscard]] int walk() const override {
    const auto known = [&](std::uint32_t steps) { return static_cast<int>(steps) % area_; };
    const auto head = [&](int bird) { return board_->size.index(board_->pieces[bird].cells.front()); };
    int longest = 0;
    for (int bird = 0; bird < layout_.birds; ++bird) longest += known(to_exit(head(bird)));
    for (int fruit = 0; fruit < layout_.fruit; ++fruit) {
      std::uint32_t nearest = area_;
      for (int bird = 0; bird < layout_.birds; ++bird)
        nearest = std::min(nearest, to_fruit(fruit, head(bird)));
      longest = std::max(longest, known(nearest) + known(to_exit(fruit_cell(fruit))));
    }
    return longest;
  }

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    if (words == 1 && layout_.birds == 1 && layout_.fruit <= few_fruit) {
      evaluate_lone_bird(keys, looks);
    } else {
      for (std::size_t state = 0; state < looks.size(); ++state) looks[state] = look_of(keys + state * words);
    }
  }

  [[nodiscard]] bool sees_stuck_positions() const override { return true; }

  [[nodiscard]] bool has_switches() const override { return layout_.birds > 1; }

  /// Keys do not tell birds apart, so play carries on with any bird whose head is somewhere new.
  [[nodiscard]] std::uint32_t onward_moves(StateKey from, int /*move*/, StateKey to) const override {
    const Heads before = heads_in(from.data());
    const Heads after = heads_in(to.data());
    std::uint32_t moves = 0;
    for (int bird = 0; bird < after.count; ++bird) {
      bool is_new = true;
      for (int other = 0; other < before.count; ++other) is_new &= before.cells[other] != after.cells[bird];
      moves |= (is_new ? 0b1111U : 0U) << (4 * bird);
    }
    return moves == 0 || after.count < before.count ? ~0U : moves;
  }

  Events events(StateKey from, int move) override {
    if (!find_events_) find_events_ = event_finder(*board_, layout_);
    return find_events_(from, move);
  }

  [[nodiscard]] std::unique_ptr<Guide> guide() const override { return std::make_unique<BirdGuide>(*this); }

 private:
  /// A fact is that a head is in a cell while the blocks and fruit lie as they do. How birds coil is no news.
  class BirdGuide final : public Guide {
   public:
    explicit BirdGuide(const BirdEvaluator& owner) : Guide(owner), owner_(owner) {}

    void add_facts(StateKey /*from*/, StateKey to, std::vector<std::uint32_t>& facts) override {
      const KeyLayout& layout = owner_.layout_;
      std::uint64_t things = 0;
      for (int offset = layout.blocks_offset; offset < layout.key_bits(); offset += 32)
        things = scramble(things + key_field(to.data(), offset, std::min(32, layout.key_bits() - offset)));
      const Heads heads = owner_.heads_in(to.data());
      for (int bird = 0; bird < heads.count; ++bird)
        facts.push_back(static_cast<std::uint32_t>(scramble(things + heads.cells[bird])));
    }

   private:
    const BirdEvaluator& owner_;
  };

  static constexpr int few_fruit = 4;

  /// Of the birds that have not left, which come first in a key.
  struct Heads {
    std::array<int, max_birds> cells{};
    int count = 0;
  };

  [[nodiscard]] std::vector<int> places_of(char tile) const {
    std::vector<int> places;
    const std::string& tiles = board_->tiles;
    for (auto at = tiles.find(tile); at != std::string::npos; at = tiles.find(tile, at + 1)) {
      places.push_back(static_cast<int>(at));
    }
    return places;
  }

  [[nodiscard]] int fruit_cell(int fruit) const {
    return board_->size.index(board_->pieces[layout_.birds + layout_.blocks + fruit].cells.front());
  }
  [[nodiscard]] std::uint32_t to_exit(int cell) const { return steps_[cell]; }
  [[nodiscard]] std::uint32_t to_fruit(int fruit, int cell) const {
    return steps_[area_ * (fruit + 1) + cell];
  }
  [[nodiscard]] std::uint32_t look_per_fruit() const { return area_ * layout_.birds + 1; }

  [[nodiscard]] bool has_trail(const std::uint64_t* key, int offset) const {
    for (int done = 0; done < layout_.trail_bits; done += word_bits - 1) {
      if (key_field(key, offset + done, std::min(word_bits - 1, layout_.trail_bits - done)) != 0) return true;
    }
    return false;
  }

  [[nodiscard]] Heads heads_in(const std::uint64_t* key) const {
    Heads heads;
    for (int offset = 0; heads.count < layout_.birds; offset += layout_.bird_bits) {
      const auto cell = static_cast<int>(key_field(key, offset + layout_.trail_bits, layout_.head_bits));
      if (cell == 0 && !has_trail(key, offset)) break;
      heads.cells[heads.count++] = cell;
    }
    return heads;
  }

  [[nodiscard]] std::uint32_t look_of(const std::uint64_t* key) const {
    const Heads heads = heads_in(key);
    std::uint32_t fruit_left = 0;
    std::uint32_t nearest = area_;
    for (int fruit = 0; fruit < layout_.fruit; ++fruit) {
      if (key_field(key, layout_.fruit_offset + fruit, 1) == 0) continue;
      ++fruit_left;
      for (int bird = 0; bird < heads.count; ++bird) {
        nearest = std::min(nearest, to_fruit(fruit, heads.cells[bird]));
      }
    }
    if (fruit_left > 0) return 1 + nearest + fruit_left * look_per_fruit();
    std::uint32_t look = 1;
    for (int bird = 0; bird < heads.count; ++bird) look += to_exit(heads.cells[bird]);
    return look;
  }

  /// As `look_of`, without its branches, for the boards that the generator tries most.
  void evaluate_lone_bird(const std::uint64_t* keys, std::span<std::uint32_t> looks) const {
    const KeyLayout layout = layout_;
    const std::uint32_t per_fruit = look_per_fruit();
    for (std::size_t state = 0; state < looks.size(); ++state) {
      const auto head = static_cast<int>((keys[state] >> layout.trail_bits) & low_bits(layout.head_bits));
      std::uint32_t fruit_left = 0;
      std::uint32_t nearest = ~0U;
      for (int fruit = 0; fruit < layout.fruit; ++fruit) {
        const auto is_left = static_cast<std::uint32_t>((keys[state] >> (layout.fruit_offset + fruit)) & 1);
        fruit_left += is_left;
        nearest = std::min(nearest, to_fruit(fruit, head) | (is_left - 1));
      }
      looks[state] = 1 + fruit_left * per_fruit + (fruit_left > 0 ? nearest : to_exit(head));
    }
  }

  const Board* board_;
  KeyLayout layout_;
  int area_;
  /// From each cell to the nearest exit, then to each fruit.
  boost::container::small_vector<std::uint32_t, 3 * Walking::small_area> steps_;
  EventFinder find_events_;
};

}  // namespace

std::unique_ptr<Evaluator> Snakebird::evaluator(const Board& board) const {
  return std::make_unique<BirdEvaluator>(board, is_classic());
}

}  // namespace levelsmith::snakebird
