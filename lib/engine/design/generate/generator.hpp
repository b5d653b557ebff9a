#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/design/generate/plan.hpp"
#include "engine/design/generate/rejections.hpp"
#include "engine/rating/rating.hpp"

namespace levelsmith::generation {

/// How far a run has come: with the levels stored so far, all that it needs to go on.
struct Progress {
  std::uint64_t next_unit = 0;
  std::uint64_t candidates = 0;
  Rejections rejections;
  /// By lane.
  std::vector<std::uint64_t> kept;
  std::uint64_t work = 0;
  /// Since the last level was found.
  std::uint64_t barren_work = 0;
  double seconds = 0;

  [[nodiscard]] std::uint64_t total_kept() const;
};

/// What one unit of work changed. The levels and the progress must be saved together or not at all.
struct Delivery {
  std::vector<RatedLevel> added;
  /// Ids of this run's levels that better ones have displaced.
  std::vector<std::string> removed;
  Progress progress;
};

/// Where a run's levels go. Its parts are called from one thread at a time, and only `deliver` is needed.
struct Destination {
  using Visit = std::function<void(RatedLevel, bool is_of_this_run)>;

  /// Shows the stored levels of the game, in the order of their storing.
  std::function<void(const Visit&)> recall;
  /// The source of the level with this id, if one is stored or has been delivered.
  std::function<std::optional<std::string>(const std::string& id)> source_of;
  std::function<void(Delivery)> deliver;
};

enum class Ending : std::uint8_t {
  count_reached,
  out_of_time,
  out_of_candidates,
  /// With no limit given, it searched long and found nothing new.
  barren,
  interrupted,
};

/// Runs a plan, from its start or from saved progress, on the threads of the current task arena. The levels
/// do not depend on the number of threads, unless time ends the run.
Ending generate(const Plan& plan, Progress progress, const Destination& destination,
                const std::atomic<bool>* stop = nullptr);

}  // namespace levelsmith::generation
