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
  /// Whether the legend has a character for every cell, and no piece lacks what always stands beside it.
  [[nodiscard]] bool allows(const Sketch& sketch) const;

  struct Kind {
    /// Walls, floors and decoration, and whatever levels are paved with. All else is a piece.
    bool is_terrain = false;
    /// Every level has as many.
    bool has_fixed_count = false;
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
};

}  // namespace levelsmith::puzzlescript
