#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/grid.hpp"

namespace levelsmith {

enum class Harm : std::uint8_t {
  warning,
  /// The level is wrong, yet it can be played, solved, shown and stored.
  error,
  /// An error that leaves no board that the engine can take.
  fatal
};

/// Something wrong with a board, wherever the board came from.
struct Flaw {
  Harm harm = Harm::fatal;
  /// One of those in docs/validating.md.
  std::string_view code;
  std::string message;
  std::optional<Cell> cell;
};

using Flaws = std::vector<Flaw>;

inline bool has_fatal(const Flaws& flaws) {
  return std::ranges::any_of(flaws, [](const Flaw& flaw) { return flaw.harm == Harm::fatal; });
}

/// "row 3, column 5", counted from 1.
inline std::string describe(Cell cell) {
  return "row " + std::to_string(cell.row + 1) + ", column " + std::to_string(cell.col + 1);
}

inline Flaw unsolvable(std::string reason, std::optional<Cell> cell = {}) {
  return {Harm::error, "unsolvable", std::move(reason), cell};
}

}  // namespace levelsmith
