#pragma once

#include <vector>

#include "generate/likeness.hpp"
#include "generate/meter.hpp"
#include "generate/plan.hpp"
#include "rating/rater.hpp"

namespace levelsmith::generation {

struct Find {
  RatedLevel rated;
  Portrait portrait;
};

struct Harvest {
  std::vector<Find> finds;
  Spending spent;
};

/// Does one unit of a run's work. Short of a deadline, the harvest depends on the plan, the unit's number and
/// the limit on candidates alone: that is what makes runs the same on any threads, and lets them resume.
Harvest run_unit(const Plan& plan, std::uint64_t unit, Rater& rater, const Limits& limits);

}  // namespace levelsmith::generation
