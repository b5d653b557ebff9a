#include "games/sokoban/design/pulling.hpp"

#include <algorithm>
#include <climits>
#include <vector>

#include "games/sokoban/design/looks.hpp"
#include "games/sokoban/positions.hpp"

namespace levelsmith::sokoban {
namespace {

template <int Words>
bool pull_back(const Room& room, const BoardSpec& spec, Random& random, Board& board) {
  using Spots = Bits<Words>;
  // Only this many states of a layer are pulled on, so that a large room is still pulled deep.
  constexpr std::uint32_t widest_layer = 40;
  constexpr std::uint32_t most_states = 5'000;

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
    if (!spec.free.contains(room.cell_of(spot))) locked.set(spot);
  });
  const Spots player_places = locked.test(room.start) ? only<Words>(room.start) : ~locked;
  const Spots first_boxes = resized<Words>(room.boxes.words);
  // A push takes some three moves.
  const int enough_pushes = spec.fitting_length > 0 ? spec.fitting_length * 2 / 5 : INT_MAX;
  // A box that starts on a goal is welcome where it makes the level much longer, and in a very short level,
  // which has no other way to need one pushed off.
  const double cost_of_a_filled_goal = enough_pushes <= 6 ? 0 : 0.3;
  std::vector<Cell> cells;
  double best_merit = 0;
  std::uint32_t best = 0;
  for (std::uint32_t state = positions.size(); state-- > 0;) {
    const Spots& boxes = positions.boxes(state);
    if (locked.intersects(boxes ^ first_boxes) || !positions.region(state).intersects(player_places))
      continue;
    double merit = std::min(pushes[state], enough_pushes) * (1 + 0.2 * random.fraction()) /
                   (1 + cost_of_a_filled_goal * (boxes & bitboards.goals).count());
    if (merit <= best_merit || boxes == bitboards.goals) continue;
    cells.clear();
    boxes.for_each([&](int spot) { cells.push_back(room.cell_of(spot)); });
    merit /= 1 + 0.1 * disorder_of(cells);
    if (merit <= best_merit) continue;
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

bool pull_boxes_back(const BoardSpec& spec, Random& random, Board& board) {
  const Room room(board);
  return with_words(room, [&](auto words) { return pull_back<words>(room, spec, random, board); });
}

}  // namespace levelsmith::sokoban
