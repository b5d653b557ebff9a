#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "games/puzzlescript/fast/lanes.hpp"
#include "games/puzzlescript/fast/program.hpp"

namespace levelsmith::puzzlescript {

/// The positions in all lanes. Each plane also has a bitboard of the cells where it has any lane, so that
/// rules pass over the rest.
class Planes {
 public:
  explicit Planes(const Program& program)
      : cells_(program.start.cells()),
        words_(program.inner.front().word_count()),
        lanes_(std::size_t{cells_} * program.plane_count),
        occupied_(words_ * program.plane_count),
        touched_(words_ * program.start.slots) {}

  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] const Lanes& at(std::size_t plane, std::size_t cell) const {
    return lanes_[plane * cells_ + cell];
  }
  [[nodiscard]] std::uint64_t occupied(std::size_t plane, std::size_t word) const {
    return occupied_[plane * words_ + word];
  }
  [[nodiscard]] bool is_occupied(std::size_t plane, std::size_t cell) const {
    return ((occupied(plane, cell / word_bits) >> (cell % word_bits)) & 1) != 0;
  }

  void set(std::size_t plane, std::size_t cell, const Lanes& lanes) {
    std::uint64_t& word = occupied_[plane * words_ + cell / word_bits];
    word = (word & ~bit_of(cell)) | static_cast<std::uint64_t>(lanes.any()) << (cell % word_bits);
    lanes_[plane * cells_ + cell] = lanes;
  }

  /// There must be some lane.
  void add(std::size_t plane, std::size_t cell, const Lanes& lanes) {
    occupied_[plane * words_ + cell / word_bits] |= bit_of(cell);
    lanes_[plane * cells_ + cell] |= lanes;
  }

  /// Returns those of the lanes that were there.
  Lanes take(std::size_t plane, std::size_t cell, const Lanes& lanes) {
    const Lanes taken = at(plane, cell) & lanes;
    set(plane, cell, at(plane, cell) ^ taken);
    return taken;
  }

  void clear(std::size_t plane) {
    drain(&occupied_[plane * words_], [&](std::size_t cell) { lanes_[plane * cells_ + cell] = {}; });
  }

  [[nodiscard]] Lanes passing(const Probe& probe, int start) const {
    Lanes found;
    for (const int plane : probe.planes) found |= at(plane, start + probe.offset);
    return probe.is_negated ? ~found : found;
  }

  /// Notes that a slot may have changed.
  void touch(std::size_t slot, std::size_t cell) {
    touched_[slot * words_ + cell / word_bits] |= bit_of(cell);
  }

  /// Visits the cells where a slot was touched, and forgets them.
  template <class Visit>
  void drain_touched(std::size_t slot, const Visit& visit) {
    drain(&touched_[slot * words_], visit);
  }

 private:
  static std::uint64_t bit_of(std::size_t cell) { return std::uint64_t{1} << (cell % word_bits); }

  template <class Visit>
  void drain(std::uint64_t* board, const Visit& visit) {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = std::exchange(board[word], 0); bits != 0; bits &= bits - 1) {
        visit(word * word_bits + std::countr_zero(bits));
      }
    }
  }

  // Narrower than a word, so that the compiler knows that no store to a plane changes them.
  std::uint32_t cells_;
  std::uint32_t words_;
  std::vector<Lanes> lanes_;
  std::vector<std::uint64_t> occupied_;
  std::vector<std::uint64_t> touched_;
};

}  // namespace levelsmith::puzzlescript
