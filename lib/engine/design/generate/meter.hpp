#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "engine/design/generate/rejections.hpp"

namespace levelsmith::generation {

/// What ends a unit of work before its own time.
struct Limits {
  std::uint64_t candidates = UINT64_MAX;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// Once either is set, the unit's results are not wanted.
  std::array<const std::atomic<bool>*, 2> abandon{};

  [[nodiscard]] bool is_abandoned() const {
    return std::ranges::any_of(abandon,
                               [](const std::atomic<bool>* flag) { return flag != nullptr && *flag; });
  }
  [[nodiscard]] bool is_late() const { return deadline && std::chrono::steady_clock::now() >= *deadline; }
};

/// What a unit has spent. Work is counted in states searched, or their like, and never in time: the same seed
/// must make the same choices on any machine.
struct Spending {
  std::uint64_t candidates = 0;
  std::uint64_t work = 0;
  Rejections rejections;
};

class Meter {
 public:
  explicit Meter(const Limits& limits) : limits_(limits) {}

  /// Counts another candidate, if the limits allow one.
  bool take_candidate() {
    constexpr std::uint64_t work_between_looks = 20'000;
    constexpr std::uint64_t work_of_proposing = 6;
    if (spent_.work >= next_look_) {
      next_look_ = spent_.work + work_between_looks;
      is_over_ = is_over();
    }
    if (is_over_ || spent_.candidates == limits_.candidates) return false;
    ++spent_.candidates;
    spent_.work += work_of_proposing;
    return true;
  }

  void charge(std::uint64_t work) { spent_.work += work; }
  void reject(Reason reason) { ++spent_.rejections[reason]; }

  [[nodiscard]] const Spending& spent() const { return spent_; }
  [[nodiscard]] std::uint64_t work() const { return spent_.work; }
  [[nodiscard]] bool is_abandoned() const { return limits_.is_abandoned(); }
  [[nodiscard]] bool is_over() const { return limits_.is_abandoned() || limits_.is_late(); }

 private:
  Limits limits_;
  Spending spent_;
  std::uint64_t next_look_ = 0;
  bool is_over_ = false;
};

}  // namespace levelsmith::generation
