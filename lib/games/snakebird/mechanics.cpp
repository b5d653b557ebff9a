#include <algorithm>
#include <boost/container/flat_map.hpp>

#include "engine/game/playthrough.hpp"
#include "engine/graph/graph_analysis.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith::snakebird {
namespace {

/// Whether some choice of fruit can be eaten first, after which no win is left however it was done.
bool fruit_order_matters(const SolvedGraph& solved) {
  const StateGraph& graph = solved.graph;
  const auto fruit_at = [&](std::uint32_t state) {
    return solved.playthrough.view_of(graph.key_of(state)).items_left;
  };
  if (!graph.is_complete() || solved.analysis.metrics().dead_states == 0 || fruit_at(0).count() < 2)
    return false;
  boost::container::flat_map<Bits<2>, bool> can_win_with;
  for (std::uint32_t state = 0; state < graph.state_count; ++state) {
    can_win_with[fruit_at(state)] |= solved.analysis.moves_to_win(state) != GraphAnalysis::dead;
  }
  // The last fruit can be eaten in the winning move, which leaves no state to show for it.
  return std::ranges::any_of(can_win_with,
                             [](const auto& entry) { return entry.first.any() && !entry.second; });
}

Board without_pieces(Board board, PieceKind kind) {
  std::erase_if(board.pieces, [&](const Piece& piece) { return piece.kind == kind; });
  return board;
}

Board with_tiles_replaced(Board board, char from, char to) {
  std::ranges::replace(board.tiles, from, to);
  return board;
}

std::optional<bool> block_is_tool(const Board& board, int /*length*/, const Solve& solve) {
  if (board.count(block_piece) == 0) return std::nullopt;
  return solve(without_pieces(board, block_piece)).status == Status::unsolvable;
}

std::optional<bool> portal_is_tool(const Board& board, int /*length*/, const Solve& solve) {
  if (board.tiles.find(portal) == std::string::npos) return std::nullopt;
  return solve(with_tiles_replaced(board, portal, air)).status == Status::unsolvable;
}

/// Whether some bird cannot get out alone, whichever fruit the others leave to it.
std::optional<bool> bird_is_tool(const Board& board, int /*length*/, const Solve& solve) {
  constexpr int most_fruit = 4;
  const int birds = board.count(bird_piece);
  const int fruit = board.count(fruit_piece);
  if (birds < 2) return std::nullopt;
  const Board empty = without_pieces(without_pieces(board, bird_piece), fruit_piece);
  const auto is_stuck_alone = [&](const Piece& bird) {
    for (int share = 0; share < 1 << fruit; ++share) {
      Board alone = empty;
      alone.pieces.insert(alone.pieces.begin(), bird);
      for (int i = 0; i < fruit; ++i) {
        if (((share >> i) & 1) != 0) alone.pieces.push_back(board.pieces[board.pieces.size() - fruit + i]);
      }
      if (solve(alone).status != Status::unsolvable) return false;
    }
    return true;
  };
  return fruit <= most_fruit &&
         std::any_of(board.pieces.begin(), board.pieces.begin() + birds, is_stuck_alone);
}

/// Whether there would be a shorter way, with air or with ground in the place of the spikes.
std::optional<bool> spike_is_tool(const Board& board, int length, const Solve& solve) {
  if (board.tiles.find(spike) == std::string::npos || length == 0) return std::nullopt;
  return std::ranges::any_of(std::array{air, ground}, [&](char harmless) {
    const Answer answer = solve(with_tiles_replaced(board, spike, harmless));
    return answer.status == Status::solved && answer.length < length;
  });
}

}  // namespace

std::vector<Mechanic> mechanics(bool classic) {
  std::vector<Mechanic> all{
      {.tag = "needs-fall", .event = event::fall, .meaning = "a bird falls"},
      {.tag = "spike-as-tool",
       .trial = spike_is_tool,
       .meaning = "without its spikes there would be a shorter way"},
      {.tag = "fruit-as-step",
       .event = event::rest_on_fruit,
       .meaning = "a bird comes to rest held only by fruit"},
      {.tag = "fruit-order", .proof = fruit_order_matters, .meaning = "the wrong fruit first leaves no win"},
      {.tag = "needs-teamwork",
       .event = event::teamwork,
       .includes = {"bird-as-tool"},
       .meaning = "a bird pushes another, or rests on it"},
      {.tag = "bird-as-tool",
       .trial = bird_is_tool,
       .includes = {"needs-teamwork"},
       .meaning = "some bird cannot get out alone"}};
  if (classic) {
    all.insert(all.end(), {{.tag = "needs-push",
                            .event = event::push,
                            .includes = {"block-as-tool"},
                            .meaning = "a bird or block is pushed"},
                           {.tag = "block-as-tool",
                            .trial = block_is_tool,
                            .includes = {"needs-push"},
                            .meaning = "it cannot be won without its blocks"},
                           {.tag = "needs-portal",
                            .event = event::portal,
                            .includes = {"portal-as-tool"},
                            .meaning = "a bird or block goes through a portal"},
                           {.tag = "portal-as-tool",
                            .trial = portal_is_tool,
                            .includes = {"needs-portal"},
                            .meaning = "it cannot be won without its portals"}});
  }
  return all;
}

}  // namespace levelsmith::snakebird
