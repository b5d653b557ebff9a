#pragma once

#include <array>
#include <set>
#include <vector>

#include "games/puzzlescript/design/sketch.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

/// What a game's legend, rules and own levels say of how its levels look. Finding it takes no search.
struct Habits {
  explicit Habits(const ScriptGame& game);

  [[nodiscard]] bool is_terrain(const Items& items) const;
  /// Whether two cells differ only in their looks.
  [[nodiscard]] bool play_alike(const Items& one, const Items& other) const;
  [[nodiscard]] bool is_floor(const Items& items) const { return play_alike(items, floor); }
  [[nodiscard]] bool has_wall(const Items& items) const;
  /// Whether a character of the legend has all of these, and perhaps more.
  [[nodiscard]] bool go_together(const Items& items) const;
  /// How often a piece lacks what always stands beside it.
  [[nodiscard]] int missing_neighbours(const Sketch& sketch) const;

  struct Kind {
    /// Walls, floors and decoration, and whatever levels are paved with. All else is a piece.
    bool is_terrain = false;
    bool is_wall = false;
    /// As in `Part`.
    int stand_in = -1;
    /// Every level has as many.
    bool has_fixed_count = false;
    /// The levels have it, and only where it stays until the player moves: on the ground, say.
    bool rests = false;
    /// The pieces of which every level has just as many as of this one, itself included.
    Items bundle;
    /// By `Direction`: that side is never open floor, as under a crate that would fall or beside half a door.
    std::array<bool, 4> needs_neighbour{};
  };

  /// By item.
  std::vector<Kind> kinds;
  /// The file's levels that have a player and are not yet won; or else one that is made up from the legend.
  std::vector<Sketch> levels;
  /// What the legend can show.
  std::set<Items> spellable;
  /// The commonest cell that is no wall.
  Items floor;
  /// Whether their edges are mostly wall, which edits then leave alone.
  bool has_border = false;
  /// Whether walls keep their rooms from the edge.
  bool is_enclosed = false;
  /// Three levels or more, all of one size.
  bool has_one_size = false;
  /// The `room_share` of the middle level.
  double usual_room = 0;
};

/// Those of a loaded board that a turn without a key would move or remove.
std::set<int> restless_items(const ScriptGame& game, const Board& board);

}  // namespace levelsmith::puzzlescript
