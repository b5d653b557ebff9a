#include "engine/rating/model.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "engine/core/random.hpp"
#include "engine/game/evaluator.hpp"

namespace levelsmith {

const Model& Model::standard() {
  static const Model model{std::string(formula_version), {}};
  return model;
}

Model Model::with(Weights weights) {
  std::uint64_t hash = 0;
  for (const auto& [game, game_weights] : weights) {
    for (const char letter : game) hash = scramble(hash + static_cast<unsigned char>(letter));
    for (const double weight : game_weights.values)
      hash = scramble(hash + std::bit_cast<std::uint64_t>(weight));
  }
  return {fmt::format("{}+{:08x}", formula_version, hash >> 32), std::move(weights)};
}

const PerFactor& Model::weights(const Game& game) const {
  const auto own = own_weights.find(game.name());
  return own != own_weights.end() ? own->second : game.about().weights;
}

double total_points(const PerFactor& sizes, const PerFactor& weights) {
  double points = 0;
  for (const Factor factor : all_factors) points += sizes[factor] * weights[factor];
  return points;
}

double difficulty_of_points(double points) {
  constexpr double knee = 70;
  constexpr double room = 100 - knee;
  const double excess = points - knee;
  return excess <= 0 ? points : knee + room * excess / (excess + room);
}

}  // namespace levelsmith
