#pragma once

#include "games/sokoban/solver/corral_pruning.hpp"
#include "games/sokoban/solver/guide.hpp"
#include "games/sokoban/solver/hotspots.hpp"

namespace levelsmith::sokoban_solver {

/// Features packed into a number, the weightiest highest, so that less is better.
struct Score {
  static constexpr std::array<int, feature_count> widths{5, 9, 6, 6, 9, 13};
  static constexpr int width = 48;

  static Score of(const Features& features) {
    Score score;
    for (int feature = 0; feature < feature_count; ++feature) {
      score.bits <<= widths[feature];
      score.bits |= std::min<std::uint64_t>(features[feature], low_bits(widths[feature]));
    }
    return score;
  }

  /// That feature and those that weigh more.
  [[nodiscard]] constexpr std::uint64_t down_to(int feature) const {
    constexpr std::array<int, feature_count> shifts{43, 34, 28, 22, 13, 0};
    return bits >> shifts[feature];
  }
  [[nodiscard]] constexpr int operator[](int feature) const {
    return static_cast<int>(down_to(feature) & low_bits(widths[feature]));
  }

  friend bool operator<(Score one, Score other) { return one.bits < other.bits; }

  std::uint64_t bits = 0;
};

struct Candidate {
  /// Of the position that it leads to.
  Score score;
  Haul haul;
  /// Whether its box keeps the player out of a region.
  bool opens = false;
  /// Whether it could have been made before the last move too.
  bool is_old = false;
  /// For the search's own use.
  std::uint8_t novelty = 0;
  bool is_tried = false;
};

/// Lists the hauls out of a position, and scores each without making it.
class Candidates {
 public:
  Candidates(const Hotspots& hotspots, Guide& guide) : guide_(guide), tally_(hotspots) {}

  /// Returns the position's own score. The layout must know its regions. No box goes to a `filled` sink.
  Score list(Layout& layout, Square player, const Targets& filled);
  /// `before` is the position before the `last` haul.
  void mark_old(Layout& before, Square player, Haul last);

  /// Those of one box are together.
  std::vector<Candidate> all;

 private:
  Score add_hauls(Layout& layout, Square player, const Targets& filled, std::span<const Place> places);

  Guide& guide_;
  Hotspots::Tally tally_;
  CorralPruning pruning_;
  std::vector<std::uint8_t> old_sides_;
};

}  // namespace levelsmith::sokoban_solver
