#include "engine/rating/model.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "engine/core/random.hpp"
#include "engine/rating/formula_1/formula_1.hpp"

namespace levelsmith {

const Model& Model::standard() {
  static const Model model;
  return model;
}

Model Model::with(Weights weights, int formula) {
  Model model{.formula = formula, .own_weights = std::move(weights)};
  std::uint64_t hash = 0;
  for (const auto& [game, game_weights] : model.own_weights) {
    for (const char letter : game) hash = scramble(hash + static_cast<unsigned char>(letter));
    for (const Factor factor : model.factors())
      hash = scramble(hash + std::bit_cast<std::uint64_t>(game_weights[factor]));
  }
  model.version += fmt::format("+{:08x}", hash >> 32);
  return model;
}

std::span<const Factor> Model::factors() const {
  static constexpr std::array second{Factor::traps, Factor::false_leads, Factor::decisions, Factor::length};
  if (formula == 1) return std::span(all_factors).first(6);
  return second;
}

const PerFactor& Model::weights(const Game& game) const {
  // Length adds nothing to the share of plays that fail, but a fit to solving times can use it.
  static constexpr PerFactor built_in = [] {
    PerFactor weights;
    weights[Factor::traps] = weights[Factor::false_leads] = 0.75;
    weights[Factor::decisions] = 0.3;
    return weights;
  }();
  const auto own = own_weights.find(game.name());
  if (own != own_weights.end()) return own->second;
  return formula == 1 ? game.about().weights : built_in;
}

bool Model::reweigh(const Game& game, Rating& rating) const {
  if (!rating.factors || formula_of(rating.version) != formula) return false;
  rating.difficulty = rounded_difficulty(difficulty(game, *rating.factors));
  rating.version = version;
  return true;
}

double Model::difficulty(const Game& game, const PerFactor& sizes) const {
  const double points = total_points(sizes, weights(game));
  if (formula == 1) return formula_1::difficulty_of_points(points);
  // Up to 80, the curve along which the share of failed plays rises in Sokoban.
  return points <= 3 ? 125 * points / (points + 27.0 / 16) : 100 - 60 / points;
}

double total_points(const PerFactor& sizes, const PerFactor& weights) {
  double points = 0;
  for (const Factor factor : all_factors) points += sizes[factor] * weights[factor];
  return points;
}

double rounded_difficulty(double difficulty) {
  return std::round(10 * difficulty) / 10;
}

}  // namespace levelsmith
