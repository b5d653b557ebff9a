#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace levelsmith::generation {

/// Why a candidate was not kept, in the order in which it is found out.
enum class Reason : std::uint8_t {
  malformed,
  unsolvable,
  over_budget,
  length,
  difficulty,
  branching,
  counter_moves,
  tags,
  no_tool,
  padded,
  leans_on_edge,
  duplicate,
  near_twin,
  same_idea,
  /// In work that an interrupt threw away, and that a resumed run does again: these are not among
  /// `candidates`.
  interrupted,
};

inline constexpr auto reason_names = std::to_array<std::string_view>(
    {"ill-formed", "unsolvable", "over budget", "off length", "off difficulty", "off branching",
     "off counter-moves", "lacking a tag", "with a piece that is no tool", "padded", "leaning on the edge",
     "already stored", "near twins", "with an idea just used", "interrupted"});

/// The candidates that are neither here nor kept were passed over for better ones.
struct Rejections {
  std::array<std::uint64_t, reason_names.size()> counts{};

  std::uint64_t& operator[](Reason reason) { return counts[static_cast<int>(reason)]; }

  void operator+=(const Rejections& other) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  }
};

}  // namespace levelsmith::generation
