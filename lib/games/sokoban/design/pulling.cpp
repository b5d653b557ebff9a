#include "games/sokoban/design/pulling.hpp"

#include <vector>

#include "games/sokoban/positions.hpp"

namespace levelsmith::sokoban {
namespace {

template <int Words>
bool pull_back(const Room& room, const FreeCells& free, Random& random, Board& board) {
  using Spots = Bits<Words>;
  // Only this many states of a layer are pulled on, so that a large room is still pulled deep.
  constexpr std::uint32_t widest_layer = 400;
  constexpr std::uint32_t most_states = 20'000;

  const Bitboards<Words> bitboards(room);
  Positions<Words> positions(bitboards);
  std::vector<int> pushes;
  positions.offer_wins();
  for (int layer = 0; positions.size() < most_states; ++layer) {
    const std::uint32_t first = positions.size();
    positions.take_offers(true, [](std::uint32_t /*position*/) {});
    const std::uint32_t end = positions.size();
    if (first == end) break;
    pushes.resize(end, layer);
    for (std::uint32_t state = first; state < end; state += (end - first) / widest_layer + 1)
      positions.offer_pulls(state);
  }

  Spots locked;
  bitboards.floors.for_each([&](int spot) {
    if (!free.contains(room.cell_of(spot))) locked.set(spot);
  });
  const Spots player_places = locked.test(room.start) ? only<Words>(room.start) : ~locked;
  const Spots first_boxes = resized<Words>(room.boxes.words);
  double best_merit = 0;
  std::uint32_t best = 0;
  for (std::uint32_t state = 0; state < positions.size(); ++state) {
    const Spots& boxes = positions.boxes(state);
    if (locked.intersects(boxes ^ first_boxes) || !positions.region(state).intersects(player_places))
      continue;
    // A box that starts on a goal is welcome only where it makes the level much longer.
    const double merit =
        pushes[state] * (1 + 0.2 * random.fraction()) / (1 + 0.3 * (boxes & bitboards.goals).count());
    if (merit <= best_merit || boxes == bitboards.goals) continue;
    best_merit = merit;
    best = state;
  }
  if (best_merit == 0) return false;

  std::vector<int> spots;
  (positions.region(best) & player_places).for_each([&](int spot) { spots.push_back(spot); });
  board = room.arranged(std::move(board), resized<Room::most_words>(positions.boxes(best).words),
                        random.pick(spots));
  return true;
}

}  // namespace

bool pull_boxes_back(const FreeCells& free, Random& random, Board& board) {
  const Room room(board);
  return with_words(room, [&](auto words) { return pull_back<words>(room, free, random, board); });
}

}  // namespace levelsmith::sokoban
