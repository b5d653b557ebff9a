#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "engine/design/similarity/likeness.hpp"

namespace levelsmith {

/// Tells whether a level is a near twin of an earlier one, at a cost that does not grow with their number.
///
/// The latest levels are all compared. Of the older ones, only a few that share a min-hash key are, so a twin
/// of those can slip through. Its answers depend only on the levels added, and their order.
class TwinIndex {
 public:
  static constexpr std::uint32_t all_compared = 1024;
  /// Levels older than this many are forgotten.
  static constexpr std::uint32_t capacity = 1U << 20;

  explicit TwinIndex(double min_distance) : max_likeness_(1 - min_distance) {}

  void add(const Route& route, const Layout& layout);
  [[nodiscard]] bool has_twin(const Fingerprint& fingerprint) const;

 private:
  static constexpr int route_key_count = 8;
  static constexpr int key_count = route_key_count + Layout::key_count;
  static constexpr int bucket_bits = 18;
  using RouteKeys = std::array<std::uint32_t, route_key_count>;

  struct Known {
    Route route;
    Layout layout;
    /// By key, the number of the level before it in its bucket.
    std::array<std::uint32_t, key_count> earlier{};
  };

  static RouteKeys keys_of(const Route& route);
  static std::size_t bucket_of(int key_index, std::uint32_t key);
  [[nodiscard]] bool is_twin(const Fingerprint& fingerprint, const Known& known) const;
  [[nodiscard]] bool bucket_has_twin(const Fingerprint& fingerprint, int key_index, std::uint32_t key) const;

  double max_likeness_;
  /// Levels are numbered from 1, and the last here is number `added_`.
  std::deque<Known> known_;
  std::uint32_t added_ = 0;
  /// The number of each bucket's latest level.
  std::vector<std::uint32_t> latest_;
};

}  // namespace levelsmith
