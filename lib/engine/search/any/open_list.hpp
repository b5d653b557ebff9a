#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "engine/core/buffer.hpp"

namespace levelsmith {

/// States that wait to be expanded, in groups. The groups take turns, each giving its state of lowest rank,
/// and of those the oldest. With one group it is a plain priority queue.
class OpenList {
 public:
  static constexpr std::size_t bytes_per_state = 2 * sizeof(std::uint32_t);

  void push(std::uint32_t group, std::uint32_t rank, std::uint32_t state) {
    const auto entry = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({state, entry});
    const auto [line, is_new] = lines_.try_emplace(std::uint64_t{group} << 32 | rank, Line{entry, entry});
    entries_[line->second.last].next = entry;
    line->second.last = entry;
  }

  /// Passes over the states that are no longer wanted.
  template <class IsWanted>
  std::optional<std::uint32_t> pop(const IsWanted& is_wanted) {
    while (!lines_.empty()) {
      auto line = lines_.lower_bound(next_group_ << 32);
      if (line == lines_.end()) line = lines_.begin();
      const std::uint64_t group = line->first >> 32;
      const Entry entry = entries_[line->second.first];
      if (line->second.first == line->second.last) {
        lines_.erase(line);
      } else {
        line->second.first = entry.next;
      }
      if (!is_wanted(entry.state)) continue;
      next_group_ = group + 1;
      return entry.state;
    }
    return std::nullopt;
  }

 private:
  struct Entry {
    std::uint32_t state;
    std::uint32_t next;
  };
  struct Line {
    std::uint32_t first;
    std::uint32_t last;
  };

  Buffer<Entry> entries_;
  /// By group and rank.
  std::map<std::uint64_t, Line> lines_;
  std::uint64_t next_group_ = 0;
};

}  // namespace levelsmith
