#include "games/laser_maze/flood.hpp"

#include <bit>

#include "engine/core/bits.hpp"
#include "engine/core/cpu.hpp"
#include "games/laser_maze/laser_maze.hpp"
#include "games/laser_maze/quad.hpp"

namespace levelsmith::laser_maze {

std::optional<int> Flood::shortest(const Board& board, Moves* moves) {
  map_.assign(board);
  const std::size_t words = map_.word_count();
  planes_.assign(words * phase_count * (moves != nullptr ? planes_per_phase : 1), 0);
  queued_at_.assign(words / SafetyMap::band_rows, 0);
  bands_.resize(queued_at_.size() + all_directions.size());
  next_bands_.resize(bands_.size());

  const Cell from = board.size.cell(static_cast<int>(board.tiles.find(start)));
  const Cell to = board.size.cell(static_cast<int>(board.tiles.find(goal)));
  const auto length = run_with_best_instructions([&] { return run(from, to); });
  if (length && moves != nullptr) {
    run_with_best_instructions([&] { run_backward(to, *length); });
    trace(from, *length, *moves);
  }
  return length;
}

int Flood::start_at(Cell from, int phase) {
  plane(phase, 0)[map_.word_of(from)] = SafetyMap::bit_of(from);
  int band_count = 0;
  for (const Direction direction : all_directions) {
    const Cell cell = neighbour(from, direction);
    if (cell.row < 0 || cell.col < 0 || !map_.is_open(cell)) continue;
    // A band listed twice finds nothing new the second time.
    bands_[band_count] = map_.word_of(cell) / SafetyMap::band_rows * SafetyMap::band_rows;
    if (band_count == 0 || bands_[band_count] != bands_[band_count - 1]) ++band_count;
  }
  return band_count;
}

void Flood::run_backward(Cell to, int length) {
  std::ranges::fill(planes_, 0);
  std::ranges::fill(queued_at_, 0);
  int band_count = start_at(to, length % phase_count);
  for (int moves = length - 1; moves > 0; --moves, bands_.swap(next_bands_)) {
    band_count = spread<true>(moves, band_count);
  }
}

std::optional<int> Flood::run(Cell from, Cell to) {
  bool goal_is_ever_safe = false;
  // A move changes the colour of the player's square, so only two of the phases can occur on the goal.
  for (int phase = manhattan_distance(from, to) % 2; phase < phase_count; phase += 2) {
    goal_is_ever_safe = goal_is_ever_safe || map_.is_safe(to, phase);
  }
  int band_count = goal_is_ever_safe ? start_at(from, 0) : 0;
  for (int moves = 1; band_count > 0; ++moves) {
    band_count = spread<false>(moves, band_count);
    if ((plane(moves % phase_count, 0)[map_.word_of(to)] & SafetyMap::bit_of(to)) != 0) return moves;
    bands_.swap(next_bands_);
  }
  return std::nullopt;
}

/// Makes one move in the listed bands, and returns how many are listed for the next.
template <bool Backward>
int Flood::spread(int moves, int band_count) {
  const int phase = moves % phase_count;
  const int strip = map_.strip_words();
  const int end = map_.word_count() - strip;
  const std::uint64_t* before = plane((Backward ? moves + 1 : moves - 1) % phase_count, 0);
  const std::uint64_t* safe = map_.safe(phase);
  std::uint64_t* reached = plane(phase, 0);
  const int* bands = bands_.data();
  int* next_bands = next_bands_.data();
  int* queued_at = queued_at_.data();

  const auto spread_quad = [&](int word) {
    const Quad here = Quad::load(before + word);
    const Quad by_up = Quad::load(before + word + 1);
    const Quad by_down = Quad::load(before + word - 1);
    const Quad by_right = (here << 1) | (Quad::load(before + word - strip) >> (word_bits - 1));
    const Quad by_left = (here >> 1) | (Quad::load(before + word + strip) << (word_bits - 1));
    const Quad known = Quad::load(reached + word);
    const Quad fresh = (by_up | by_down | by_right | by_left) & Quad::load(safe + word) & ~known;
    (known | fresh).store(reached + word);
    if constexpr (Backward) {
      // The first of up, right, down and left that leads back to where the flood came from.
      const Quad sideways = fresh & ~by_down & (by_left | ~by_up);
      const Quad backwards = fresh & ~(by_down | by_left);
      (Quad::load(plane(phase, 1) + word) | sideways).store(plane(phase, 1) + word);
      (Quad::load(plane(phase, 2) + word) | backwards).store(plane(phase, 2) + word);
    }
    return fresh;
  };

  int next_count = 0;
  const auto queue_if = [&](bool wanted, int band) {
    int& last = queued_at[static_cast<unsigned>(band) / SafetyMap::band_rows];
    next_bands[next_count] = band;
    next_count += static_cast<int>(wanted) & static_cast<int>(last != moves);
    last = wanted ? moves : last;
  };
  for (int i = 0; i < band_count; ++i) {
    const int band = bands[i];
    const Quad upper = spread_quad(band);
    const Quad lower = spread_quad(band + Quad::size);
    const std::uint64_t columns = (upper | lower).merged();
    queue_if(columns != 0, band);
    queue_if(upper.lanes[0] != 0 && band > strip, band - SafetyMap::band_rows);
    queue_if(lower.lanes[Quad::size - 1] != 0, band + SafetyMap::band_rows);
    if (end > 2 * strip) {
      queue_if((columns & 1) != 0 && band >= 2 * strip, band - strip);
      queue_if((columns >> (word_bits - 1)) != 0 && band + strip < end, band + strip);
    }
  }
  return next_count;
}

void Flood::trace(Cell cell, int length, Moves& moves) {
  const auto bit = [&](int move, int index, Cell at) {
    return (plane(move % phase_count, index)[map_.word_of(at)] & SafetyMap::bit_of(at)) != 0 ? 1 : 0;
  };
  // The flood stops short of the start, which need not be safe.
  const Direction first = *std::ranges::find_if(all_directions, [&](Direction direction) {
    const Cell next = neighbour(cell, direction);
    return next.row >= 0 && next.col >= 0 && bit(1, 0, next) != 0;
  });
  moves.assign(1, {0, first});
  for (int move = 1; move < length; ++move) {
    cell = neighbour(cell, direction_of(moves.back()));
    moves.emplace_back(0, static_cast<Direction>(bit(move, 1, cell) + 2 * bit(move, 2, cell)));
  }
}

}  // namespace levelsmith::laser_maze
