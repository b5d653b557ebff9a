#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace levelsmith {

/// The parts of a difficulty; docs/rating.md defines each.
enum class Factor : std::uint8_t { length, effort, decisions, counter_moves, traps, switches, false_leads };

inline constexpr std::array all_factors{Factor::length,        Factor::effort, Factor::decisions,
                                        Factor::counter_moves, Factor::traps,  Factor::switches,
                                        Factor::false_leads};

constexpr std::string_view name_of(Factor factor) {
  constexpr std::array<std::string_view, all_factors.size()> names{
      "length", "effort", "decisions", "counter-moves", "traps", "switches", "false-leads"};
  return names[static_cast<int>(factor)];
}

/// A number for each factor: its size, its weight or its points.
struct PerFactor {
  std::array<double, all_factors.size()> values{};

  constexpr double& operator[](Factor factor) { return values[static_cast<int>(factor)]; }
  constexpr double operator[](Factor factor) const { return values[static_cast<int>(factor)]; }

  friend constexpr bool operator==(const PerFactor&, const PerFactor&) = default;
};

}  // namespace levelsmith
