#pragma once

#include <cstdint>
#include <string_view>

namespace levelsmith {

enum class Outcome : std::uint8_t { playing, won, lost, refused };

struct Step {
  Outcome outcome = Outcome::playing;
  /// Why the move lost or was refused, as a clause: "a wall is in the way".
  std::string_view reason;
};

}  // namespace levelsmith
