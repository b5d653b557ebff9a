#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/write/records.hpp"
#include "output/explanation/explained_level.hpp"

namespace levelsmith {
namespace {

double in_hundredths(double value) {
  return std::round(100 * value) / 100;
}

Json factors_json(const ExplainedLevel& explained) {
  const Explanation& explanation = explained.explanation;
  Json factors = Json::array();
  if (!explanation.evidence) return factors;
  const PerFactor sizes = explanation.evidence->factors();
  const double difficulty = *explanation.rating.difficulty;
  for (const Factor factor : all_factors) {
    factors.push_back({{"name", name_of(factor)},
                       {"size", sizes[factor]},
                       {"points", in_hundredths(explanation.points[factor])},
                       {"share", difficulty > 0 ? explanation.points[factor] / difficulty : 0},
                       {"finding", explained.finding(factor)}});
  }
  return factors;
}

}  // namespace

std::string explanation_line(const ExplainedLevel& explained) {
  const Explanation& explanation = explained.explanation;
  Json record = rated_record({"", explained.level, explanation.rating});
  record["factors"] = factors_json(explained);
  record["route"] = explanation.route.empty() ? Json() : Json(explained.moves_text(explanation.route));
  Json steps = Json::array();
  for (const RouteStep& step : explanation.steps) {
    steps.push_back({{"bits", in_hundredths(step.bits)},
                     {"counter_move", step.is_counter_move},
                     {"beside_trap", step.is_beside_trap},
                     {"no_return", step.is_point_of_no_return}});
  }
  record["steps"] = std::move(steps);
  record["key_moves"] = Json::array();
  for (const std::size_t step : explanation.key_steps) record["key_moves"].push_back(step + 1);
  record["traps"] = Json::array();
  for (const Trap& trap : explanation.traps) {
    Moves moves(explanation.route.begin(), explanation.route.begin() + trap.step);
    moves.push_back(trap.move);
    record["traps"].push_back({{"move", trap.step + 1},
                               {"moves", explained.moves_text(moves)},
                               {"tempting", trap.is_tempting},
                               {"positions", trap.positions}});
  }
  return json_line(record);
}

}  // namespace levelsmith
