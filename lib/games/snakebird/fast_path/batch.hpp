#pragma once

#include <algorithm>

#include "games/snakebird/fast_path/batches.hpp"
#include "games/snakebird/fast_path/mover.hpp"

namespace levelsmith::snakebird {

#if defined(__AVX512BW__)
constexpr int register_lanes = 32;
#elif defined(__AVX2__)
constexpr int register_lanes = 16;
#else
constexpr int register_lanes = 8;
#endif

/// Makes every move in `Count` states at a time, and lists what they lead to.
template <int Count>
class Batch : LaneOps<Count> {
  using Ops = LaneOps<Count>;
  using Lanes = typename Ops::Lanes;

 public:
  explicit Batch(const Batches& job)
      : from_(*job.tables), mover_(from_, job.tables->layout), job_(&job), layout_(&job.tables->layout) {}

  std::size_t expand_all() {
    const int words = job_->key_words;
    std::uint64_t* next = job_->successors;
    for (std::size_t first = 0; first < job_->states; first += Count) {
      const int count = static_cast<int>(std::min<std::size_t>(Count, job_->states - first));
      const std::uint64_t* const keys = job_->keys + first * words;
      load(keys, count);
      make_moves();
      // Joined as a word's limbs, the sets come back in the order of the states.
      const std::array<Lanes, Ops::limbs_per_word> sets{sets_.playing, sets_.lost, sets_.undecided};
      Ops::join(sets.data(), by_state_);
      for (int lane = 0; lane < count; ++lane) {
        job_->sets[first + lane] = {.playing = static_cast<std::uint16_t>(by_state_[lane]),
                                    .losing = static_cast<std::uint16_t>(by_state_[lane] >> Ops::lane_bits)};
      }
      if (Ops::any(sets_.undecided)) decide(keys, count, job_->sets + first);
      if (words == 1) next = list<1>(job_->sets + first, count, next);
      if (words == 2) next = list<2>(job_->sets + first, count, next);
      if (words > 2) next = list<most_words>(job_->sets + first, count, next);
    }
    return (next - job_->successors) / words;
  }

 private:
  using Outcomes = typename Mover<Count>::Outcomes;
  static constexpr int most_moves = 4 * LevelTables::most_birds;
  static constexpr int most_words = Fallback::most_key_words;
  using Limbs = std::array<Lanes, most_words * Ops::limbs_per_word>;

  void load(const std::uint64_t* keys, int count) {
    const int words = job_->key_words;
    Limbs state;
    for (int word = 0; word < words; ++word) {
      typename Ops::Words by_lane;
      if (words == 1 && count == Count) {
        std::memcpy(&by_lane, keys, sizeof by_lane);
      } else {
        for (int lane = 0; lane < Count; ++lane)
          by_lane[lane] = keys[std::min(lane, count - 1) * words + word];
      }
      Ops::split(by_lane, &state[word * Ops::limbs_per_word]);
    }
    from_.unpack(state.data());
    // No move that is decided here changes the fruit, which is the top of a key.
    for (int limb = 0; limb < words * Ops::limbs_per_word; ++limb) {
      const int below = std::clamp(layout_->fruit_offset - limb * Ops::lane_bits, 0, Ops::lane_bits);
      fruit_[limb] = state[limb] & Ops::all(-(1 << below));
    }
  }

  void make_moves() {
    sets_.playing = sets_.lost = sets_.undecided = Lanes{};
    mover_.measure();
    // Birds that have left come last.
    for (int bird = 0; bird < layout_->birds && Ops::any(from_.things[bird].is_there); ++bird) {
      mover_.choose(bird);
      for (int way = 0; way < 4; ++way) note(bird, way, make(way));
    }
  }

  template <int Things = 1>
  Outcomes make(int way) {
    // Narrow registers gain too little for the time that it takes to compile these.
    if constexpr (Things <= (Count > 8 ? 6 : 0)) {
      return from_.thing_count == Things ? mover_.template make<Things>(way) : make<Things + 1>(way);
    } else {
      return mover_.template make<0>(way);
    }
  }

  void note(int bird, int way, const Outcomes& outcomes) {
    Limbs key;
#pragma GCC unroll 24
    for (int limb = 0; limb < most_words * Ops::limbs_per_word; ++limb) {
      if (limb == job_->key_words * Ops::limbs_per_word) break;
      key[limb] = fruit_[limb];
    }
    from_.pack(bird, way, mover_.fields.data(), key.data());
    const int move = 4 * bird + way;
    sets_.playing |= outcomes.playing & Ops::all(1 << move);
    sets_.lost |= outcomes.lost & Ops::all(1 << move);
    sets_.undecided |= outcomes.undecided & Ops::all(1 << move);
    for (int word = 0; word < job_->key_words; ++word)
      Ops::join(&key[word * Ops::limbs_per_word], successors_[move][word]);
  }

  void decide(const std::uint64_t* keys, int count, MoveSets* sets) {
    const int words = job_->key_words;
    for (int lane = 0; lane < count; ++lane) {
      const auto moves = static_cast<std::uint16_t>(by_state_[lane] >> 2 * Ops::lane_bits);
      if (moves == 0) continue;
      std::array<std::uint64_t, most_moves * most_words> found;
      const MoveSets decided = job_->fallback->expand(keys + lane * words, moves, found.data());
      sets[lane] = {sets[lane].playing | decided.playing, decided.winning,
                    sets[lane].losing | decided.losing};
      const std::uint64_t* next = found.data();
      for (unsigned rest = decided.playing; rest != 0; rest &= rest - 1) {
        for (int word = 0; word < words; ++word) successors_[std::countr_zero(rest)][word][lane] = *next++;
      }
    }
  }

  template <int Words>
  std::uint64_t* list(const MoveSets* sets, int count, std::uint64_t* __restrict next) const {
    const int birds = layout_->birds;
    for (int lane = 0; lane < count; ++lane) {
      std::uint32_t playing = sets[lane].playing;
      for (int bird = 0; bird < birds; ++bird) {
        // To write every key, and keep some, spares a mispredicted branch.
#pragma GCC unroll 4
        for (int way = 0; way < 4; ++way, playing /= 2) {
          for (int word = 0; word < Words; ++word) next[word] = successors_[4 * bird + way][word][lane];
          next += playing % 2 * Words;
        }
      }
    }
    return next;
  }

  Positions<Count> from_;
  Mover<Count> mover_;
  const Batches* job_;
  const KeyLayout* layout_;
  Limbs fruit_;
  /// With a bit for each move.
  Outcomes sets_;
  typename Ops::Words by_state_;
  /// By move, word and state.
  std::array<std::array<typename Ops::Words, most_words>, most_moves> successors_;
};

/// Everything is inlined, so that no function with wider instructions can stand in for a plain one of its
/// name.
template <int Count>
[[gnu::flatten]] std::size_t expand_batches(const Batches& job) {
  return Batch<Count>(job).expand_all();
}

}  // namespace levelsmith::snakebird
