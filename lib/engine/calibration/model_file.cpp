#include "engine/calibration/model_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/evaluator.hpp"

namespace levelsmith {
namespace {

Factor factor_named(const Model& model, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Factor factor : model.factors()) {
    if (name_of(factor) == name) return factor;
    names.push_back(name_of(factor));
  }
  throw InputError(
      fmt::format("\"{}\" is no factor; they are {}", shortened(name, 40), fmt::join(names, ", ")));
}

PerFactor weights_from(Games games, const Model& built_in, const std::string& game_name,
                       const nlohmann::ordered_json& given) {
  const Game* const game = find_game(games, game_name);
  if (game == nullptr) throw InputError(fmt::format("\"{}\" is no game", shortened(game_name, 40)));
  if (!given.is_object()) throw InputError(fmt::format("the weights of {} must be an object", game_name));
  PerFactor weights = built_in.weights(*game);
  for (const auto& [name, value] : given.items()) {
    double& weight = weights[factor_named(built_in, name)];
    if (!value.is_number() || value < 0 || value > largest_weight) {
      throw InputError(fmt::format("the weight of {} in {} must be a number from 0 to {}", name, game_name,
                                   largest_weight));
    }
    weight = value;
  }
  return weights;
}

}  // namespace

std::string model_text(const Model& model) {
  nlohmann::ordered_json file{{"formula", std::to_string(model.formula)},
                              {"weights", nlohmann::ordered_json::object()}};
  for (const auto& [game, weights] : model.own_weights) {
    for (const Factor factor : model.factors())
      file["weights"][game][std::string(name_of(factor))] = weights[factor];
  }
  return file.dump(2) + '\n';
}

Model parse_model(std::string_view text, Games games) {
  nlohmann::ordered_json file;
  try {
    file = nlohmann::ordered_json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError("not a model file: " + shortened(cause.substr(cause.find(' ') + 1), 200));
  }
  if (!file.is_object() || !file["formula"].is_string() || !file["weights"].is_object()) {
    throw InputError(R"(not a model file: it needs a "formula" string and a "weights" object)");
  }
  const std::string formula = file["formula"];
  const Model built_in{Model::formula_of(formula)};
  if (formula != built_in.version) {
    throw InputError(
        fmt::format("the weights are for formula {}, and this program has formulas 1 and 2; calibrate again",
                    shortened(formula, 20)));
  }
  Model::Weights weights;
  for (const auto& [game, given] : file["weights"].items())
    weights[game] = weights_from(games, built_in, game, given);
  return Model::with(std::move(weights), built_in.formula);
}

}  // namespace levelsmith
