#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/walking.hpp"
#include "games/sokoban/bitboards.hpp"

namespace levelsmith::sokoban {
namespace {

void check_player(const Board& board, Flaws& flaws) {
  std::optional<Cell> first;
  for (int index = 0; index < board.size.area(); ++index) {
    if (!has_player(board.tiles[index])) continue;
    if (first) {
      flaws.push_back({Harm::fatal, "repeated-start", "another player; the first is at " + describe(*first),
                       board.size.cell(index)});
    }
    first = first.value_or(board.size.cell(index));
  }
  if (!first) flaws.push_back({Harm::fatal, "missing-start", "the board has no player '@' or '+'"});
}

void check_room(const Board& board, Flaws& flaws) {
  const std::vector<Cell> cells = room_cells(board);
  Enclosure enclosure;
  for (const Cell cell : cells) enclosure.add(cell);
  if (const Size size = enclosure.size(); size.area() > max_floor_area) {
    flaws.push_back({Harm::fatal, "too-large",
                     fmt::format("the floor spans {}x{} cells; the limit is {} in all", size.rows, size.cols,
                                 max_floor_area)});
  }
  // The cells come nearest first, so this one is at or near the gap.
  const auto leak = std::ranges::find_if(cells, [&](Cell cell) { return is_on_edge(board.size, cell); });
  if (leak != cells.end())
    flaws.push_back(
        {Harm::error, "leak", "the wall has a gap: the player can walk to the edge of the board", *leak});
}

void check_counts(const Board& board, const std::vector<Zone>& zones, Flaws& flaws) {
  std::string inside;
  for (std::size_t index = 0; index < zones.size(); ++index)
    inside.append(zones[index] == Zone::outside ? 0 : 1, board.tiles[index]);
  const auto boxes = std::ranges::count_if(inside, has_box);
  const auto goals = std::ranges::count_if(inside, has_goal);
  const std::string has = fmt::format("the level has {} box{}", boxes, boxes == 1 ? "" : "es");
  if (boxes != goals) {
    flaws.push_back({Harm::fatal, "box-goal-count", fmt::format("{} but {}", has, counted(goals, "goal"))});
  } else if (boxes == 0) {
    flaws.push_back({Harm::fatal, "missing-box", "the level has no box '$' inside its walls"});
  } else if (boxes > max_boxes) {
    flaws.push_back({Harm::fatal, "too-many-boxes", fmt::format("{}; the limit is {}", has, max_boxes)});
  }
}

void check_reach(const Board& board, const std::vector<Zone>& zones, Flaws& flaws) {
  for (const std::vector<Cell>& region : regions_of(board, all_but_walls)) {
    if (zones[board.size.index(region.front())] != Zone::sealed) continue;
    const std::size_t before = flaws.size();
    for (const Cell cell : region) {
      if (board.at(cell) != box && board.at(cell) != goal) continue;
      flaws.push_back(
          {Harm::warning, "out-of-reach",
           fmt::format("this {} is walled off from the player", board.at(cell) == box ? "box" : "goal"),
           cell});
    }
    if (flaws.size() == before)
      flaws.push_back(
          {Harm::warning, "out-of-reach", "this floor is walled off from the player", region.front()});
  }
}

class SokobanInspector final : public Inspector {
 public:
  using Inspector::Inspector;

  [[nodiscard]] Flaws inspect(const Board& board) const override {
    Flaws flaws;
    if (check_sides(board.size, max_side, flaws)) check_player(board, flaws);
    if (has_fatal(flaws)) return flaws;
    const std::vector<Zone> zones = zones_of(board);
    check_room(board, flaws);
    check_counts(board, zones, flaws);
    check_reach(board, zones, flaws);
    if (!has_fatal(flaws) && Room(board).starts_solved())
      flaws.push_back({Harm::error, "starts-solved", "every box is on a goal before the first move"});
    return flaws;
  }

  [[nodiscard]] std::optional<Flaw> why_unsolvable(const Board& board) const override {
    const Room room(board);
    if (!room.can_be_won) return unsolvable("a box or a goal is out of reach");
    const Bitboards<Room::most_words> bitboards(room);
    if (const Room::Spots dead = room.boxes & ~bitboards.alive; dead.any()) {
      return Flaw{Harm::error, "dead-box", "no pushes can take this box to a goal",
                  room.cell_of(first_of(dead))};
    }
    if (const Room::Spots stuck = bitboards.frozen(room.boxes) & ~room.goals; stuck.any()) {
      return Flaw{Harm::error, "dead-box", "this box is off the goals, and jammed by walls and other boxes",
                  room.cell_of(first_of(stuck))};
    }
    return std::nullopt;
  }

  /// A box that starts on a goal may be no more than a wall.
  [[nodiscard]] std::vector<Element> elements(const Board& board) const override {
    const Room room(board);
    std::vector<Element> found;
    (room.boxes & room.goals).kept_if(!room.starts_solved()).for_each([&](int spot) {
      found.push_back({.kind = "box on a goal", .cells = {room.cell_of(spot)}, .is_aid = true});
    });
    return found;
  }
};

}  // namespace

std::shared_ptr<const Inspector> make_inspector(const Game& game) {
  return std::make_shared<SokobanInspector>(game);
}

}  // namespace levelsmith::sokoban
