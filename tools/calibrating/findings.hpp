#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/calibration/calibration.hpp"
#include "engine/game/game.hpp"

namespace levelsmith::cli {

/// What the playtests of one game came to.
struct GameFindings {
  const Game* game = nullptr;
  /// The heading of the column that was fitted.
  std::string measure;
  std::size_t levels = 0;
  std::size_t rows = 0;
  Calibration calibration;
  /// Those that were the same in every level, so that the playtests say nothing of them.
  std::vector<Factor> untested;
};

/// Each ends with a newline.
std::string findings_text(const GameFindings& findings);
std::string findings_line(const GameFindings& findings);

}  // namespace levelsmith::cli
