#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/rating/rating.hpp"

namespace levelsmith {

/// A seeded sample of any number of levels, in memory that depends only on the size of the pack. It keeps
/// some of every difficulty and every number of mechanics, and lessons of every kind, however rare. The order
/// of the offers does not matter.
class Shortlist {
 public:
  Shortlist(std::size_t pack_size, std::uint64_t seed);

  /// Ignores a level without a difficulty or a solution.
  void offer(RatedLevel level);

  /// By difficulty. Of each band, it holds all that were offered or at least `pack_size`.
  [[nodiscard]] std::vector<RatedLevel> levels() const;

 private:
  /// The levels with the lowest lots, by lot.
  using Draw = std::map<std::uint64_t, std::shared_ptr<const RatedLevel>>;

  std::size_t pack_size_;
  std::uint64_t seed_;
  std::array<Draw, all_bands.size()> by_band_;
  /// By whole difficulty, and number of mechanics.
  std::map<std::pair<int, std::size_t>, Draw> by_kind_;
  /// By game and mechanics.
  std::map<std::pair<const Game*, std::vector<std::string>>, Draw> lessons_;
};

/// A number that looks random, and depends on the level's id and the seed alone.
std::uint64_t lot_of(const RatedLevel& level, std::uint64_t seed);

}  // namespace levelsmith
