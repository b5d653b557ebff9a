#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/rating/rating.hpp"

// What counts against a level, in the units in which choosing draws a candidate's luck from 0 to 1.
namespace levelsmith {

/// A long walk in which nothing happens is a chore, and a level that is hard within a few moves is one trick.
double dullness_cost(const RatedLevel& level);
/// Of a lesson that is easily lost.
double harshness_cost(const RatedLevel& lesson);
/// By the generator's own measure, which a large board may have more of.
double clutter_cost(const RatedLevel& level);

/// The most levels in a row that should turn on the same thing.
inline constexpr std::size_t longest_run = 3;

/// The ideas of the levels on both sides of a place.
class NeighbouringIdeas {
 public:
  /// A world's own tags are in all its levels, and so tell none apart.
  explicit NeighbouringIdeas(std::vector<std::string> own_tags) : own_tags_(std::move(own_tags)) {}

  /// In the order of play.
  void add_before(const RatedLevel& level);
  void add_after(const RatedLevel& level);

  /// Grows with the run that the level would be in: of the same ideas, or of levels that share one.
  [[nodiscard]] double repetition_cost(const RatedLevel& level) const;
  [[nodiscard]] bool makes_long_run(const RatedLevel& level) const;

 private:
  using Ideas = std::vector<std::string>;

  /// Counting the place itself, and no further than one too many.
  template <class IsAlike>
  [[nodiscard]] std::size_t run_of(const IsAlike& is_alike) const;
  /// The runs of all its ideas together, and then of each.
  [[nodiscard]] std::vector<std::size_t> runs_with(const RatedLevel& level) const;

  std::vector<std::string> own_tags_;
  /// The nearest first.
  std::vector<Ideas> before_;
  std::vector<Ideas> after_;
};

/// The first index, from `first` on, that ends too long a run of levels with the same ideas.
std::optional<std::size_t> find_long_run(std::span<const RatedLevel> levels, std::size_t first);

}  // namespace levelsmith
