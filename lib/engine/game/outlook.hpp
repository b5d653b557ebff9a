#pragma once

#include <cstdint>

namespace levelsmith {

/// A state as the search for any win sees it. A poor one costs time, but never a win.
struct Outlook {
  /// Lower is nearer to a win.
  std::uint32_t distance = 0;
  /// The same, roughly. A state is novel if it is unlike the others at its stage.
  std::uint32_t stage = 0;
};

}  // namespace levelsmith
