#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace levelsmith {

enum class Band : std::uint8_t { beginner, easy, medium, hard, expert };

inline constexpr std::array all_bands{Band::beginner, Band::easy, Band::medium, Band::hard, Band::expert};

/// The bands cut the 0 to 100 scale into equal parts, each holding its lower end.
inline constexpr double band_width = 20;

constexpr Band band_of(double difficulty) {
  const auto index = static_cast<std::size_t>(difficulty / band_width);
  return index < all_bands.size() ? all_bands[index] : Band::expert;
}

constexpr std::string_view name_of(Band band) {
  constexpr std::array<std::string_view, 5> names{"beginner", "easy", "medium", "hard", "expert"};
  return names[static_cast<int>(band)];
}

constexpr std::optional<Band> find_band(std::string_view name) {
  for (const Band band : all_bands) {
    if (name_of(band) == name) return band;
  }
  return std::nullopt;
}

}  // namespace levelsmith
