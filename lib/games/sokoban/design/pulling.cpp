#include "games/sokoban/design/pulling.hpp"

#include <vector>

#include "engine/graph/state_table.hpp"
#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban {
namespace {

/// A breadth-first search back from the win.
template <int Words>
class Puller {
 public:
  using Spots = Bits<Words>;

  Puller(const Room& room, const FreeCells& free)
      : room_(room), bitboards_(room), first_boxes_(resized<Words>(room.boxes.words)) {
    bitboards_.floors.for_each([&](int spot) {
      if (!free.contains(room.cell_of(spot))) locked_.set(spot);
    });
    table_.clear();
    for (Spots left = bitboards_.floors & ~bitboards_.goals; left.any();) {
      keys_.push_back(key_of(bitboards_.goals, first_of(left)));
      left &= ~bitboards_.region(only<Words>(first_of(left)), bitboards_.goals);
    }
  }

  bool run(Random& random, Board& board) {
    // Beyond this many, only a sample of each layer is pulled on, so that a large room costs little more.
    constexpr std::uint32_t widest_layer = 400;
    constexpr std::uint32_t most_states = 20'000;
    double best_merit = 0;
    Spots best;
    for (int pulls = 0; !keys_.empty() && table_.size() < most_states; ++pulls) {
      const std::uint32_t first = table_.size();
      table_.insert(keys_, [](std::uint32_t /*state*/) {});
      keys_.clear();
      const std::uint32_t stride = (table_.size() - first) / widest_layer + 1;
      for (std::uint32_t state = first; state < table_.size(); state += stride) {
        const Spots boxes = bitboards_.boxes_of(table_[state]);
        const Spots region = bitboards_.region(only<Words>(bitboards_.player_of(table_[state])), boxes);
        add_pulls(boxes, region);
        // A box that starts on a goal is welcome only where it makes the level much longer.
        const double merit =
            pulls * (1 + 0.2 * random.fraction()) / (1 + 0.3 * (boxes & bitboards_.goals).count());
        if (merit <= best_merit || !keeps_locks(boxes, region)) continue;
        best_merit = merit;
        best = table_[state];
      }
    }
    if (best_merit > 0) arrange(best, random, board);
    return best_merit > 0;
  }

 private:
  void add_pulls(const Spots& boxes, const Spots& region) {
    for (const Direction way : all_directions) {
      const int offset = room_.offset(way);
      (bitboards_.moved(boxes, way) & region & bitboards_.moved(region, opposite(way))).for_each([&](int to) {
        Spots after = boxes;
        after.flip(to - offset);
        after.flip(to);
        keys_.push_back(bitboards_.region_key(after, to + offset));
      });
    }
  }

  [[nodiscard]] Spots places_for_player(const Spots& region) const {
    return region & (locked_.test(room_.start) ? only<Words>(room_.start) : ~locked_);
  }

  [[nodiscard]] bool keeps_locks(const Spots& boxes, const Spots& region) const {
    return !locked_.intersects(boxes ^ first_boxes_) && places_for_player(region).any();
  }

  void arrange(const Spots& key, Random& random, Board& board) const {
    const Spots boxes = bitboards_.boxes_of(key);
    std::vector<int> spots;
    places_for_player(bitboards_.region(only<Words>(bitboards_.player_of(key)), boxes))
        .for_each([&](int spot) { spots.push_back(spot); });
    board = room_.arranged(std::move(board), resized<Room::most_words>(boxes.words), random.pick(spots));
  }

  const Room& room_;
  Bitboards<Words> bitboards_;
  Spots first_boxes_;
  Spots locked_;
  StateTable<Words> table_;
  /// Of the next layer.
  std::vector<Spots> keys_;
};

}  // namespace

bool pull_boxes_back(const FreeCells& free, Random& random, Board& board) {
  const Room room(board);
  return with_words(room, [&](auto words) { return Puller<words>(room, free).run(random, board); });
}

}  // namespace levelsmith::sokoban
