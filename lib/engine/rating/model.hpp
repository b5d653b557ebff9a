#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "engine/game/factor.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// Changes whenever a factor's definition or a built-in weight does.
inline constexpr std::string_view formula_version = "1";

/// The weights that turn a level's factors into a difficulty.
struct Model {
  /// By the game's name.
  using Weights = std::map<std::string, PerFactor, std::less<>>;

  /// Stored with each rating, so that `rerate` can tell which rows are out of date.
  std::string version;
  /// A game that is not here has its built-in weights.
  Weights own_weights;

  /// The built-in model.
  static const Model& standard();
  /// Its version is the formula's, and a hash of the weights.
  static Model with(Weights weights);

  [[nodiscard]] const PerFactor& weights(const Game& game) const;
};

double total_points(const PerFactor& sizes, const PerFactor& weights);

/// The points themselves up to a knee, and from there a curve that never reaches 100.
double difficulty_of_points(double points);

}  // namespace levelsmith
