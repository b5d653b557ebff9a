#pragma once

#include "engine/design/generate/fitness.hpp"

namespace levelsmith::generation {

/// All that the steps of one unit of work share.
struct UnitContext {
  const Plan& plan;
  const BoardSpec& spec;
  const Designer& designer;
  Random& random;
  Rater& rater;
  Meter& meter;
  Fitness& fitness;

  [[nodiscard]] const Game& game() const { return plan.game(); }

  /// Copies the parent and edits it once, or now and then a few times, to cross a dip.
  bool mutate(const Board& parent, Board& child) const {
    child = parent;
    bool is_sound = designer.mutate(spec, random, child);
    while (is_sound && random.below(4) == 0) is_sound = designer.mutate(spec, random, child);
    if (!is_sound) meter.reject(Reason::malformed);
    return is_sound;
  }
};

}  // namespace levelsmith::generation
