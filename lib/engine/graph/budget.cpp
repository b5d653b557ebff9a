#include "engine/graph/budget.hpp"

#include <algorithm>
#include <ctime>

namespace levelsmith {

double clock_seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

Budget Budget::started() const {
  Budget budget = *this;
  if (seconds != forever) budget.deadline = std::min(deadline, clock_seconds() + seconds);
  return budget;
}

Budget Budget::with_time_share(double share) const {
  Budget budget = *this;
  if (is_timed()) budget.deadline -= (1 - share) * std::max(0.0, deadline - clock_seconds());
  return budget;
}

Budget Budget::within(std::uint64_t states, std::uint64_t memory) const {
  return {.max_states = std::min(max_states, states),
          .max_memory = std::min(max_memory, memory),
          .stop = stop,
          .seconds = seconds,
          .deadline = deadline};
}

}  // namespace levelsmith
