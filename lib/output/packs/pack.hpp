#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/rating/rating.hpp"
#include "output/packs/theme.hpp"

namespace levelsmith {

/// Levels in the order of play. There is at least one, and each has a win and a difficulty.
struct Pack {
  std::string title;
  std::vector<RatedLevel> levels;
  bool shows_solutions = true;
  /// By level, the title of its world; or empty, in a pack without worlds.
  std::vector<std::string> worlds;
  /// By level, its day as "2027-01-04"; or empty, unless the pack is daily.
  std::vector<std::string> dates;
  /// What its page keeps a player's progress under; if empty, the page's own address.
  std::string identity;
  Theme theme;
  /// Whether its page has the testers' controls.
  bool is_playtest = false;

  /// The level's name, or else "Level 7".
  [[nodiscard]] std::string title_of(std::size_t index) const;
  /// In the order in which they first appear.
  [[nodiscard]] std::vector<const Game*> games() const;
  /// Whether the level is the first of a world.
  [[nodiscard]] bool opens_world(std::size_t index) const;
  /// For each level, the mechanics that no level before it has.
  [[nodiscard]] std::vector<std::vector<std::string>> introductions() const;
};

inline double difficulty_of(const RatedLevel& level) {
  return level.rating.difficulty.value_or(0);
}

inline Band band_of_level(const RatedLevel& level) {
  return band_of(difficulty_of(level));
}

/// Whether the level has a win and a difficulty.
inline bool can_be_packed(const RatedLevel& level) {
  return has_win(level.rating.answer.status) && level.rating.difficulty.has_value();
}

/// The tags that name something which a player has to learn.
std::vector<std::string> mechanics_of(const RatedLevel& level);

}  // namespace levelsmith
