#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "games/puzzlescript/fast/planes.hpp"

namespace levelsmith::puzzlescript {

struct LaneMatch {
  Lanes lanes;
  /// The first cell of each run.
  std::array<int, 3> starts{};
  std::int64_t order = 0;
};

/// A list that is only checked for room once in a while.
class MatchList {
 public:
  void clear() { size_ = 0; }
  void make_room(std::size_t more) {
    if (size_ + more > items_.size()) grow(2 * (size_ + more));
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  LaneMatch* begin() { return items_.data(); }
  LaneMatch* end() { return items_.data() + size_; }
  void end_at(const LaneMatch* end) { size_ = static_cast<std::uint32_t>(end - items_.data()); }
  void push(const LaneMatch& match) { items_[size_++] = match; }

  [[gnu::noinline]] void sort() { std::ranges::sort(*this, {}, &LaneMatch::order); }

 private:
  [[gnu::noinline]] void grow(std::size_t room) { items_.resize(room); }

  std::vector<LaneMatch> items_;
  std::uint32_t size_ = 0;
};

/// Finds where patterns match, in the order of their cells' numbers.
class Matcher {
 public:
  Matcher(const Program& program, const Planes& planes)
      : shape_(program.start), planes_(planes), by_cell_(program.start.cells()) {}

  /// False only if the run matches nowhere.
  [[nodiscard]] bool may_match(const Run& run) const {
    std::uint64_t cells = run.anchor.planes.empty() ? 1 : 0;
    for (const int plane : run.anchor.planes) {
      for (std::size_t word = 0; word < planes_.words(); ++word)
        cells |= planes_.occupied(plane, word) & run.anchor_cells[word];
    }
    return cells != 0;
  }

  void find(const Run& run, const Lanes& lanes, MatchList& found) {
    found.clear();
    found.make_room(shape_.cells());
    LaneMatch* end = found.begin();
    for (std::size_t word = 0; word < planes_.words(); ++word) {
      std::uint64_t cells = run.anchor.planes.empty() ? ~std::uint64_t{0} : 0;
      for (const int plane : run.anchor.planes) cells |= planes_.occupied(plane, word);
      for (cells &= run.anchor_cells[word]; cells != 0; cells &= cells - 1) {
        end++->starts[0] = static_cast<int>(word * word_bits) + std::countr_zero(cells) - run.anchor.offset;
      }
    }
    effort += 8 + (end - found.begin());
    end = keep_passing(found.begin(), end, run.anchor, run.anchor.planes.empty(),
                       [&](const LaneMatch&) { return lanes; });
    for (const Probe& probe : run.probes) {
      if (end == found.begin()) break;
      end = keep_passing(found.begin(), end, probe, probe.is_negated,
                         [](const LaneMatch& match) { return match.lanes; });
    }
    found.end_at(end);
  }

  void find(const RuleCode& rule, const PatternCode& pattern, const Lanes& lanes, MatchList& found) {
    for (std::size_t run = 0; run < pattern.runs.size(); ++run) {
      find(pattern.runs[run], lanes, run == 0 ? found : next_);
      if (run > 0) join(rule, run, pattern.runs[run - 1].length, found);
      if (found.size() == 0) return;
    }
  }

  /// Counts tries, each of which serves all lanes.
  void spend(const RuleCode& rule, std::size_t tries) {
    effort += tries;
    work += static_cast<std::int64_t>(tries);
    if (work > max_move_work) refuse_long_move(rule.line);
  }

  /// Of this move.
  std::int64_t work = 0;
  /// As in `Sightings`.
  std::uint64_t effort = 0;

 private:
  template <class LanesOf>
  LaneMatch* keep_passing(LaneMatch* first, const LaneMatch* end, const Probe& probe, bool is_negated,
                          const LanesOf& lanes_of) const {
    const Lanes flip = is_negated ? ~Lanes{} : Lanes{};
    const int offset = probe.offset;
    LaneMatch* kept = first;
    const auto keep = [&](const auto& lanes_at) {
      for (const LaneMatch* match = first; match != end; ++match) {
        const int start = match->starts[0];
        const Lanes lanes = lanes_of(*match) & (lanes_at(start + offset) ^ flip);
        kept->lanes = lanes;
        kept->starts[0] = start;
        kept += lanes.any() ? 1 : 0;
      }
    };
    if (probe.planes.size() == 1) {
      keep([plane = &planes_.at(probe.planes.front(), 0)](int cell) { return plane[cell]; });
    } else {
      keep([&](int cell) {
        Lanes found;
        for (const int plane : probe.planes) found |= planes_.at(plane, cell);
        return found;
      });
    }
    return kept;
  }

  /// Carries each match across an ellipsis, to the matches of the next run, nearest first.
  void join(const RuleCode& rule, std::size_t run, int length_before, MatchList& found) {
    for (const LaneMatch& match : next_) by_cell_[match.starts[0]] = match.lanes;
    const int stride = shape_.stride(rule.direction);
    joined_.clear();
    for (LaneMatch match : found) {
      const Lanes lanes = match.lanes;
      const int from = match.starts[run - 1];
      const int room = shape_.room(from, rule.direction);
      joined_.make_room(room + 1);
      for (int steps = length_before; steps <= room; ++steps) {
        match.starts[run] = from + steps * stride;
        match.lanes = lanes & by_cell_[match.starts[run]];
        if (match.lanes.any()) joined_.push(match);
      }
      spend(rule, room);
      if (joined_.size() > max_matches) refuse_long_move(rule.line);
    }
    for (const LaneMatch& match : next_) by_cell_[match.starts[0]] = {};
    std::swap(found, joined_);
  }

  const Position& shape_;
  const Planes& planes_;
  MatchList next_;
  MatchList joined_;
  /// Empty between joins.
  std::vector<Lanes> by_cell_;
};

}  // namespace levelsmith::puzzlescript
