#pragma once

#include <vector>

#include "engine/design/similarity/idea.hpp"
#include "engine/design/similarity/likeness.hpp"
#include "engine/rating/rating.hpp"

namespace levelsmith {

/// Levels that are more alike than this are near twins, as they are by default to the generator.
inline constexpr double near_twin_likeness = 0.88;

/// What a player remembers of a level. Each likeness is from 0 to 1, and 0 between games.
class PlayProfile {
 public:
  explicit PlayProfile(const RatedLevel& rated);

  /// Of the boards or the moves. Less than `floor` may be reported as 0.
  [[nodiscard]] double surface_likeness(const PlayProfile& other, double floor = 0) const;
  /// Of what happens in the solutions, and in which order, whatever the moves.
  [[nodiscard]] double event_likeness(const PlayProfile& other) const;
  /// Both of those, with the tags, the length and the difficulty.
  [[nodiscard]] double likeness(const PlayProfile& other) const;

 private:
  const Game* game_;
  Fingerprint fingerprint_;
  Idea events_;
  std::vector<std::string> tags_;
  int length_;
  double difficulty_;
};

}  // namespace levelsmith
