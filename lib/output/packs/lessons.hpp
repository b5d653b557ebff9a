#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "output/packs/pack.hpp"

namespace levelsmith {

/// The tags of the mechanics that a player has met.
using KnownMechanics = std::set<std::string, std::less<>>;

/// A game that is also rated by its size has few levels for beginners.
Band hardest_lesson_band(const Game& game);
/// Whether the level has a mechanic, and is easy and short enough to be a lesson.
bool is_lesson_sized(const RatedLevel& level);

/// The tags in the order in which the game declares its mechanics, less those that a later one includes.
std::vector<std::string> ideas_in(const Game& game, const std::vector<std::string>& tags);

/// The tags, and those that are part of the same ideas.
std::vector<std::string> with_their_parts(const Game& game, std::vector<std::string> tags);

/// Whether the level is a lesson in that mechanic, and needs no other that is unknown and not part of it.
bool teaches(const RatedLevel& level, const std::string& tag, const KnownMechanics& known);

struct NewIdea {
  std::size_t index = 0;
  std::string tag;
  /// From the levels before it.
  KnownMechanics known;
  /// Its level is a lesson.
  bool is_taught = false;
};

/// Where each mechanic first appears, with one tag for each idea, simplest first.
std::vector<NewIdea> new_ideas(const Pack& pack);
/// Those that are not taught.
std::vector<NewIdea> missing_lessons(const Pack& pack);

}  // namespace levelsmith
