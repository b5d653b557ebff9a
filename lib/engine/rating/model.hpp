#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"
#include "engine/rating/rating.hpp"

namespace levelsmith {

/// A formula, and the weights that turn its factors into a difficulty.
struct Model {
  /// By the game's name.
  using Weights = std::map<std::string, PerFactor, std::less<>>;

  /// It goes up whenever a factor's definition or a built-in weight changes.
  static constexpr int latest_formula = 2;

  int formula = latest_formula;
  /// Stored with each rating, so that `rerate` can tell which rows are out of date.
  std::string version = std::to_string(formula);
  /// A game that is not here has the built-in weights.
  Weights own_weights;

  /// The latest formula, with its built-in weights.
  static const Model& standard();
  /// Its version is the formula's, and a hash of the weights.
  static Model with(Weights weights, int formula = latest_formula);
  /// The formula that a stored version names.
  static int formula_of(std::string_view version) { return version.starts_with('1') ? 1 : latest_formula; }

  [[nodiscard]] std::span<const Factor> factors() const;
  [[nodiscard]] const PerFactor& weights(const Game& game) const;
  /// Takes a rating by other weights of this formula to this model, if its stored factors allow that.
  bool reweigh(const Game& game, Rating& rating) const;
  /// From 0 toward 100, before rounding.
  [[nodiscard]] double difficulty(const Game& game, const PerFactor& sizes) const;
};

double total_points(const PerFactor& sizes, const PerFactor& weights);

/// To one decimal, as it is shown and stored.
double rounded_difficulty(double difficulty);

}  // namespace levelsmith
