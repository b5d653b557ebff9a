#include "output/packs/shortlist.hpp"

#include <algorithm>
#include <tuple>

#include "engine/core/random.hpp"
#include "output/packs/lessons.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

Shortlist::Shortlist(std::size_t pack_size, std::uint64_t seed) : pack_size_(pack_size), seed_(seed) {}

void Shortlist::offer(RatedLevel level) {
  if (!can_be_packed(level)) return;
  const double difficulty = difficulty_of(level);
  const std::uint64_t lot = lot_of(level, seed_);
  const std::size_t mechanics = std::min<std::size_t>(mechanics_of(level).size(), 3);
  const auto shared = std::make_shared<const RatedLevel>(std::move(level));
  const auto enter = [&](Draw& draw, std::size_t room) {
    if (draw.size() == room && lot > draw.rbegin()->first) return;
    draw.emplace(lot, shared);
    if (draw.size() > room) draw.erase(std::prev(draw.end()));
  };
  enter(by_band_[static_cast<std::size_t>(band_of(difficulty))], 3 * pack_size_ + 1);
  enter(by_kind_[{static_cast<int>(difficulty), mechanics}], 12 + pack_size_ / 50);
  if (is_lesson_sized(*shared)) enter(lessons_[{shared->level.game, mechanics_of(*shared)}], 4);
}

std::vector<RatedLevel> Shortlist::levels() const {
  Draw all;
  for (const Draw& draw : by_band_) all.insert(draw.begin(), draw.end());
  for (const auto& [kind, draw] : by_kind_) all.insert(draw.begin(), draw.end());
  for (const auto& [kind, draw] : lessons_) all.insert(draw.begin(), draw.end());
  std::vector<RatedLevel> sorted;
  sorted.reserve(all.size());
  for (const auto& [lot, level] : all) sorted.push_back(*level);
  std::ranges::sort(sorted, {},
                    [](const RatedLevel& level) { return std::tie(level.rating.difficulty, level.id); });
  return sorted;
}

std::uint64_t lot_of(const RatedLevel& level, std::uint64_t seed) {
  std::uint64_t lot = Random(seed).next();
  for (const char digit : level.id) lot = scramble(lot + static_cast<unsigned char>(digit));
  return lot;
}

}  // namespace levelsmith
