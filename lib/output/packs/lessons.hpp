#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "output/packs/pack.hpp"

namespace levelsmith {

/// The tags of the mechanics that a player has met.
using KnownMechanics = std::set<std::string, std::less<>>;

/// Whether the level has a mechanic, and is easy and short enough to be a lesson.
bool is_lesson_sized(const RatedLevel& level);

/// Whether it is, and `generate --teach` made it.
bool is_made_as_lesson(const RatedLevel& level);

/// Whether the level is a lesson in that mechanic, and needs no other that is unknown and not part of it.
bool teaches(const RatedLevel& level, const std::string& tag, const KnownMechanics& known);

struct MissingLesson {
  std::size_t index = 0;
  std::string tag;
};

/// The mechanics that first appear in a level which is no lesson.
std::vector<MissingLesson> missing_lessons(const Pack& pack);

}  // namespace levelsmith
