#include "engine/calibration/game_findings.hpp"

#include <algorithm>
#include <cmath>

#include "engine/calibration/model_file.hpp"

namespace levelsmith {

GameFindings fit_game(const Game& game, const std::string& measure, std::vector<Observation> observations,
                      std::span<const Trial> trials) {
  const std::vector<double> hardships = hardship_by_level(trials, observations.size());
  for (std::size_t i = 0; i < observations.size(); ++i) observations[i].hardship = hardships[i];

  GameFindings findings{&game, measure, observations.size(), trials.size(),
                        calibrate(observations, Model::standard().weights(game))};
  for (const Factor factor : Model::standard().factors()) {
    double& weight = findings.calibration.weights[factor];
    weight = std::min(std::round(100 * weight) / 100, largest_weight);
    const auto is_as_first = [&](const Observation& seen) {
      return seen.sizes[factor] == observations[0].sizes[factor];
    };
    if (std::ranges::all_of(observations, is_as_first)) findings.untested.push_back(factor);
  }
  return findings;
}

}  // namespace levelsmith
