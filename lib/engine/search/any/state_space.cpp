#include "engine/search/any/state_space.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/random.hpp"

namespace levelsmith {

void for_each_slice(std::size_t count, const std::function<void(std::size_t index)>& action) {
  if (count == 1 || tbb::this_task_arena::max_concurrency() == 1) {
    for (std::size_t index = 0; index < count; ++index) action(index);
  } else {
    // While it waits, a thread must not pick up another level.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, action); });
  }
}

StateSpace::StateSpace(const AnyExpander& rules, std::size_t words) : rules_(rules), words_(words) {
  constexpr int first_slot_bits = 8;
  slots_.assign(std::size_t{1} << first_slot_bits, 0);
  shift_ = 32 - first_slot_bits;
  with_key_width(rules, [&](const auto& level) {
    slice_states_ = level.batch_states > 1 ? level.batch_states : 32;
    add(level.start.words);
  });
}

std::uint32_t StateSpace::hash_of(const std::uint64_t* key) const {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : std::span(key, words_))
    hash = (std::rotl(hash, 29) ^ word) * 0x9e3779b97f4a7c15;
  return static_cast<std::uint32_t>(scramble(hash));
}

std::uint32_t StateSpace::add(const std::uint64_t* key, std::uint32_t hash) {
  std::size_t slot = hash >> shift_;
  for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
    const auto state = static_cast<std::uint32_t>(slots_[slot]) - 1;
    if (slots_[slot] >> 32 == hash && std::equal(key, key + words_, keys_.data() + state * words_))
      return state;
  }
  slots_[slot] = std::uint64_t{hash} << 32 | ++size_;
  keys_.append({key, words_});
  if (size_ > slots_.size() / 4 * 3) double_slots();
  return size_ - 1;
}

void StateSpace::double_slots() {
  const Buffer<std::uint64_t> old = std::move(slots_);
  slots_.assign(2 * old.size(), 0);
  --shift_;
  for (const std::uint64_t entry : old) {
    if (entry == 0) continue;
    std::size_t slot = entry >> (32 + shift_);
    while (slots_[slot] != 0) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = entry;
  }
}

void StateSpace::expand_slice(std::span<const std::uint32_t> states, MoveSets* moves, Slice& slice) const {
  with_key_width(rules_, [&]<int KeyWords>(const Expander<KeyWords>& level) {
    std::vector<Bits<KeyWords>> keys(states.size());
    for (std::size_t i = 0; i < states.size(); ++i) std::ranges::copy(key(states[i]), keys[i].words.begin());
    Buffer<Bits<KeyWords>> successors;
    successors.resize(states.size() * level.most_moves);
    const std::size_t count = level.expand(keys, moves, successors.data()).successors;
    slice.keys.resize(count * words_);
    for (std::size_t i = 0; i < count; ++i)
      std::copy_n(successors[i].words.begin(), words_, slice.keys.data() + i * words_);
  });
  slice.hashes.clear();
  for (std::size_t at = 0; at < slice.keys.size(); at += words_)
    slice.hashes.push_back(hash_of(&slice.keys[at]));
}

const StateSpace::Expansion* StateSpace::expand(std::span<const std::uint32_t> states, const Budget& budget) {
  const std::size_t count = (states.size() + slice_states_ - 1) / slice_states_;
  if (slices_.size() < count) slices_.resize(count);
  expansion_.moves.resize(states.size());
  for_each_slice(count, [&](std::size_t index) {
    const std::size_t first = index * slice_states_;
    Slice& slice = slices_[index];
    try {
      slice.is_done = !budget.stopped();
      if (slice.is_done)
        expand_slice(states.subspan(first, std::min(slice_states_, states.size() - first)),
                     &expansion_.moves[first], slice);
    } catch (const InputError&) {
      slice.is_done = false;
    }
  });
  expansion_.successors.clear();
  for (const Slice& slice : std::span(slices_).first(count)) {
    if (!slice.is_done) return nullptr;
    for (const std::uint32_t hash : slice.hashes) __builtin_prefetch(&slots_[hash >> shift_]);
    for (std::size_t i = 0; i < slice.hashes.size(); ++i)
      expansion_.successors.push_back(add(&slice.keys[i * words_], slice.hashes[i]));
  }
  return &expansion_;
}

std::uint64_t StateSpace::bytes(std::size_t other_bytes_per_state) const {
  // While the slots double, there are four for each state.
  return size_ * ((words_ + 4) * sizeof(std::uint64_t) + other_bytes_per_state);
}

bool StateSpace::exceeds(const Budget& budget, std::size_t other_bytes_per_state) const {
  constexpr std::uint64_t most_numbered = std::uint64_t{1} << 30;
  return size_ > std::min(budget.max_states, most_numbered) ||
         bytes(other_bytes_per_state) > budget.max_memory;
}

}  // namespace levelsmith
