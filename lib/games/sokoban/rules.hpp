#pragma once

#include "engine/game/playthrough.hpp"
#include "engine/game/rules.hpp"
#include "games/sokoban/room.hpp"

namespace levelsmith::sokoban {

/// Sokoban one step at a time (docs/rules.md), for the state graph and for play.
template <int Words>
class Rules {
 public:
  using Key = Bits<Words>;

  struct Position {
    Key boxes;
    int player = 0;
  };

  explicit Rules(const Board& board) : Rules(Room(board)) {}
  explicit Rules(const Room& room)
      : room_(room), goals_(resized<Words>(room.goals.words)), starts_solved_(room.starts_solved()) {}

  [[nodiscard]] int key_bits() const { return room_.end_spot; }
  [[nodiscard]] static int actor_count() { return 1; }
  [[nodiscard]] static int actor_id(const Board& /*board*/, int /*actor*/) { return 0; }
  [[nodiscard]] Position start() const { return {resized<Words>(room_.boxes.words), room_.start}; }

  [[nodiscard]] static Key pack(Position position) {
    position.boxes.flip_field(0, position.player);
    return position.boxes;
  }

  void unpack(const Key& key, Position& position) const {
    position = {key, static_cast<int>(key.field(0, room_.first_spot))};
    position.boxes.flip_field(0, position.player);
  }

  [[nodiscard]] unsigned open_controls(const Position& position, int actor) const {
    unsigned open = 0;
    for (const Direction direction : all_directions)
      open |= (obstacle(position, actor, direction).empty() ? 1U : 0U) << index_of(direction);
    return open;
  }

  [[nodiscard]] std::string_view obstacle(const Position& position, int /*actor*/,
                                          Direction direction) const {
    const int next = position.player + room_.offset(direction);
    const int beyond = next + room_.offset(direction);
    if (starts_solved_) return "the level is already won";
    if (!room_.is_floor(next)) return "a wall is in the way";
    if (!position.boxes.test(next)) return {};
    if (!room_.is_floor(beyond)) return "a wall is behind the box";
    return position.boxes.test(beyond) ? "another box is behind the box" : std::string_view();
  }

  template <class Watch = Unwatched>
  Step step(const Position& from, int /*actor*/, Direction direction, Position& to,
            const Watch& watch = {}) const {
    to = {from.boxes, from.player + room_.offset(direction)};
    if (to.boxes.test(to.player)) {
      to.boxes.flip(to.player);
      to.boxes.flip(to.player + room_.offset(direction));
    }
    watch(to);
    return {to.boxes == goals_ && room_.can_be_won ? Outcome::won : Outcome::playing, {}};
  }

  /// What happens in each move from the start, up to one that is refused.
  [[nodiscard]] std::vector<Events> events(std::span<const Move> moves) const {
    std::vector<Events> found;
    Position position = start();
    for (const Move move : moves) {
      const Direction direction = direction_of(move);
      const Position before = position;
      if (!obstacle(before, 0, direction).empty()) break;
      const Outcome outcome = step(before, 0, direction, position).outcome;
      const int beyond = position.player + room_.offset(direction);
      found.push_back(before.boxes == position.boxes
                          ? 0
                          : events_of_push(goals_.test(position.player), goals_.test(beyond)));
      if (outcome == Outcome::won) break;
    }
    return found;
  }

  [[nodiscard]] StateView view_of(const Key& key) const {
    return {{room_.cell_of(static_cast<int>(key.field(0, room_.first_spot)))}, {}};
  }

  [[nodiscard]] Board board_of(const Board& first, const Position& position) const {
    return room_.arranged(first, resized<Room::most_words>(position.boxes.words), position.player);
  }

 private:
  Room room_;
  Key goals_;
  bool starts_solved_;
};

}  // namespace levelsmith::sokoban
