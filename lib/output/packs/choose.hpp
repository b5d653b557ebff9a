#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "output/packs/curve.hpp"

namespace levelsmith {

struct PackSpec {
  /// The sum of the quotas, if there are any.
  std::size_t count = 30;
  std::map<Band, std::size_t> quotas;
  Curve curve = Curve::teach;
  std::uint64_t seed = 1;
  /// Mechanics that this world is about.
  std::vector<std::string> own_tags;
  /// Mechanics that are better left for a later world to bring in.
  std::vector<std::string> later_tags;

  friend bool operator==(const PackSpec&, const PackSpec&) = default;
};

/// What there is to choose from.
struct Candidates {
  /// As a `Shortlist` gives them.
  std::vector<RatedLevel> levels;
  /// The lessons for which the curve may step down.
  std::vector<RatedLevel> lessons;
  /// The ids of those that a designer has kept.
  std::set<std::string> favourites;
};

/// Picks a level from each rung of the curve, to follow the `earlier` ones. It brings in each mechanic with a
/// lesson, then practises it, then combines it, and keeps neighbours unlike. The result is short only where
/// the candidates run out.
std::vector<RatedLevel> choose_levels(const Candidates& candidates, const PackSpec& spec,
                                      std::span<const RatedLevel> earlier = {});

/// The gentlest lesson in that mechanic to follow the `earlier` levels, and if it can be, no easier than
/// `least_difficulty`.
std::optional<RatedLevel> choose_lesson(const Candidates& candidates, const Game& game,
                                        const std::string& tag, std::span<const RatedLevel> earlier,
                                        double least_difficulty, std::uint64_t seed);

/// The difficulties that keep the order of the level's neighbours, and of the level between them.
Range<double> room_at(std::span<const RatedLevel> levels, std::size_t index);

/// The candidate that best does the work of `levels[index]` in its place. With `keeps_teaching`, none will do
/// that leaves a mechanic without its lesson.
std::optional<RatedLevel> choose_replacement(const Candidates& candidates, std::span<const RatedLevel> levels,
                                             std::size_t index, const PackSpec& spec, bool keeps_teaching);

/// The places, from 0, of levels that are nearly the same as the one before.
std::vector<std::size_t> find_near_twins(std::span<const RatedLevel> levels);

}  // namespace levelsmith
