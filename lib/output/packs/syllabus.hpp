#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "output/packs/lessons.hpp"

// What a world teaches at its start, so that the rest of it needs nothing new.
namespace levelsmith {

struct Topic {
  const Game* game = nullptr;
  std::string tag;
};

struct Syllabus {
  KnownMechanics known;
  /// Those that are left to a later world, or for which there is no lesson.
  KnownMechanics passed_over;
  /// How many more lessons the world has room for. More are given only for what it cannot do without.
  std::size_t spare_lessons = 0;

  void learn(const RatedLevel& level);
  [[nodiscard]] std::vector<std::string> unknown_in(const RatedLevel& level) const;

  /// What the `fixed` levels need, or else what opens up most of the matches for its lessons.
  [[nodiscard]] std::optional<Topic> next_topic(std::span<const RatedLevel> matches,
                                                std::span<const RatedLevel> fixed) const;
  /// The unknown mechanics, less any that every match has, which may be impossible to do without.
  [[nodiscard]] std::vector<std::string> to_leave_out(const Game& game,
                                                      std::span<const RatedLevel> matches) const;
  /// Takes out the levels that need what is unknown, those that need most first, while over `count` are left.
  void keep_known(std::vector<RatedLevel>& levels, std::size_t count) const;
};

/// With what the levels have taught.
Syllabus syllabus_after(std::span<const RatedLevel> levels);

}  // namespace levelsmith
