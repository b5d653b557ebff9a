#pragma once

#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/design/generate/generator.hpp"
#include "engine/design/generate/unit.hpp"
#include "engine/design/similarity/twin_index.hpp"

namespace levelsmith::generation {

/// Decides which finds a run keeps: none twice, no near twins, no idea too often, and with an objective only
/// the best.
class Selection {
 public:
  Selection(const Plan& plan, const Destination& destination);

  [[nodiscard]] bool wants(std::size_t lane, const Progress& progress) const;
  /// Notes in the delivery, and in its progress, what becomes of the find.
  void offer(FoundLevel find, std::size_t lane, Delivery& delivery);

 private:
  static constexpr std::size_t ideas_remembered = 100;

  /// One of the best so far, which a better level may yet displace.
  struct BestLevel {
    std::string id;
    double value = 0;
    Route route;
    Layout layout;
  };

  [[nodiscard]] bool repeats_an_idea(const Idea& idea) const;
  [[nodiscard]] double value_of(const Rating& rating) const;
  [[nodiscard]] std::optional<std::string> source_of(const std::string& id) const;
  bool keep_if_best(const FoundLevel& find, Delivery& delivery);

  const Plan& plan_;
  const Destination& destination_;
  TwinIndex twins_;
  /// Of the latest levels.
  std::deque<Idea> ideas_;
  /// In the order of their storing.
  std::vector<BestLevel> best_;
  /// Only for a destination that cannot tell what it holds.
  std::unordered_set<std::string> delivered_;
};

}  // namespace levelsmith::generation
