#pragma once

#include <vector>

#include "engine/design/generate/meter.hpp"
#include "engine/design/generate/plan.hpp"
#include "engine/design/similarity/idea.hpp"
#include "engine/design/similarity/likeness.hpp"
#include "engine/rating/rater.hpp"

namespace levelsmith::generation {

struct FoundLevel {
  RatedLevel rated;
  Fingerprint fingerprint;
  Idea idea;
};

struct UnitResult {
  std::vector<FoundLevel> finds;
  Spending spent;
};

/// Does one unit of a run's work. Short of a deadline, the result depends on the plan, the unit's number and
/// the limit on candidates alone: that is what makes runs the same on any threads, and lets them resume.
UnitResult run_unit(const Plan& plan, std::uint64_t unit, Rater& rater, const Limits& limits);

}  // namespace levelsmith::generation
