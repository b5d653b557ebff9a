#include "engine/design/similarity/twin_index.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/random.hpp"

namespace levelsmith {

void TwinIndex::add(const Route& route, const Layout& layout) {
  if (max_likeness_ >= 1) return;
  latest_.resize(std::size_t{key_count} << bucket_bits);
  Known& known = known_.emplace_back(Known{route, layout});
  ++added_;
  const RouteKeys route_keys = keys_of(route);
  for (int i = 0; i < key_count; ++i) {
    const std::uint32_t key = i < route_key_count ? route_keys[i] : layout.keys()[i - route_key_count];
    known.earlier[i] = std::exchange(latest_[bucket_of(i, key)], added_);
  }
  if (known_.size() > capacity) known_.pop_front();
}

bool TwinIndex::has_twin(const Fingerprint& fingerprint) const {
  const auto recent = known_.rbegin() + std::min<std::ptrdiff_t>(std::ssize(known_), all_compared);
  if (std::any_of(known_.rbegin(), recent, [&](const Known& known) { return is_twin(fingerprint, known); }))
    return true;
  if (recent == known_.rend()) return false;

  const RouteKeys route_keys = keys_of(fingerprint.route);
  for (int i = 0; i < route_key_count; ++i) {
    if (bucket_has_twin(fingerprint, i, route_keys[i])) return true;
  }
  for (const Layout& layout : fingerprint.layouts) {
    for (int i = 0; i < Layout::key_count; ++i) {
      if (bucket_has_twin(fingerprint, route_key_count + i, layout.keys()[i])) return true;
    }
  }
  return false;
}

/// Min-hashes of the route's stretches of turns, which are the same however it is turned or mirrored.
TwinIndex::RouteKeys TwinIndex::keys_of(const Route& route) {
  constexpr int stretch_turns = 7;
  constexpr int hashes_per_key = 2;
  std::array<std::uint64_t, std::size_t{route_key_count} * hashes_per_key> least{};
  least.fill(UINT64_MAX);
  std::uint64_t turns = 0;
  std::uint64_t mirrored = 0;
  for (int move = 0, steps = 0, last = 0; move < route.size(); ++move) {
    if (route[move] >= step_count) continue;
    const int turn = route[move] - std::exchange(last, route[move]);
    turns = (turns << 2 | (turn & 3)) & low_bits(2 * stretch_turns);
    mirrored = (mirrored << 2 | (-turn & 3)) & low_bits(2 * stretch_turns);
    if (steps++ < stretch_turns) continue;
    for (std::size_t i = 0; i < least.size(); ++i) {
      least[i] = std::min(least[i], scramble((i + 1) << 32 | std::min(turns, mirrored)));
    }
  }
  RouteKeys keys{};
  for (std::size_t i = 0; i < least.size(); ++i)
    keys[i / hashes_per_key] ^= static_cast<std::uint32_t>(least[i]);
  return keys;
}

std::size_t TwinIndex::bucket_of(int key_index, std::uint32_t key) {
  return static_cast<std::size_t>(key_index) << bucket_bits | (key & low_bits(bucket_bits));
}

bool TwinIndex::is_twin(const Fingerprint& fingerprint, const Known& known) const {
  return fingerprint.likeness(known.route, known.layout, max_likeness_) > max_likeness_;
}

bool TwinIndex::bucket_has_twin(const Fingerprint& fingerprint, int key_index, std::uint32_t key) const {
  constexpr int most_looks = 24;
  const auto forgotten = static_cast<std::uint32_t>(added_ - known_.size());
  std::uint32_t number = latest_[bucket_of(key_index, key)];
  for (int looks = 0; looks < most_looks && number > forgotten; ++looks) {
    const Known& known = known_[number - forgotten - 1];
    if (is_twin(fingerprint, known)) return true;
    number = known.earlier[key_index];
  }
  return false;
}

}  // namespace levelsmith
