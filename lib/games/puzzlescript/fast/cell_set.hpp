#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "engine/core/bits.hpp"

namespace levelsmith::puzzlescript {

/// Some cells of a level of any size. Sets that are combined are of one level.
class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(int cells) : words_((cells + word_bits - 1) / word_bits, 0) {}

  [[nodiscard]] int word_count() const { return static_cast<int>(words_.size()); }
  [[nodiscard]] std::uint64_t word(int index) const {
    return index >= 0 && index < word_count() ? words_[index] : 0;
  }

  [[nodiscard]] bool has(int cell) const {
    return ((words_[cell / word_bits] >> (cell % word_bits)) & 1) != 0;
  }
  void add(int cell) { words_[cell / word_bits] |= std::uint64_t{1} << (cell % word_bits); }
  void clear() { std::ranges::fill(words_, 0); }

  [[nodiscard]] bool intersects(const CellSet& other) const {
    std::uint64_t common = 0;
    for (int i = 0; i < word_count(); ++i) common |= words_[i] & other.words_[i];
    return common != 0;
  }
  [[nodiscard]] bool any() const { return intersects(*this); }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const std::uint64_t bits : words_) total += count_bits(bits);
    return total;
  }

  /// Adds the cells that are in both, and tells whether one was new.
  bool add_common(const CellSet& one, const CellSet& other) {
    std::uint64_t fresh = 0;
    for (int i = 0; i < word_count(); ++i) {
      fresh |= one.words_[i] & other.words_[i] & ~words_[i];
      words_[i] |= one.words_[i] & other.words_[i];
    }
    return fresh != 0;
  }
  bool add(const CellSet& other) { return add_common(other, other); }
  void keep(const CellSet& other) {
    for (int i = 0; i < word_count(); ++i) words_[i] &= other.words_[i];
  }
  void remove(const CellSet& other) {
    for (int i = 0; i < word_count(); ++i) words_[i] &= ~other.words_[i];
  }

  /// With `distance` added to each cell's number.
  [[nodiscard]] CellSet shifted(int distance) const {
    CellSet result = *this;
    const int words = distance >> 6;
    const int bits = distance & 63;
    for (int i = 0; i < word_count(); ++i) {
      result.words_[i] = word(i - words) << bits | word(i - words - 1) >> 1 >> (63 - bits);
    }
    return result;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int i = 0; i < word_count(); ++i) {
      for (std::uint64_t bits = words_[i]; bits != 0; bits &= bits - 1)
        visit(i * word_bits + std::countr_zero(bits));
    }
  }

 private:
  boost::container::small_vector<std::uint64_t, 4> words_;
};

}  // namespace levelsmith::puzzlescript
