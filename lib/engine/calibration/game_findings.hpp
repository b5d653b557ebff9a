#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/calibration/calibration.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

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

/// `Trial::level` is a place among the observations, whose hardships are set here.
GameFindings fit_game(const Game& game, const std::string& measure, std::vector<Observation> observations,
                      std::span<const Trial> trials);

}  // namespace levelsmith
