#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/write/records.hpp"
#include "output/explanation/explained_level.hpp"

namespace levelsmith {
namespace {

double in_hundredths(double value) {
  return std::round(100 * value) / 100;
}

double in_thousandths(double value) {
  return std::round(1000 * value) / 1000;
}

Json factors_json(const ExplainedLevel& explained) {
  const Explanation& explanation = explained.explanation;
  Json factors = Json::array();
  const double difficulty = explanation.rating.difficulty.value_or(0);
  for (const auto& [factor, size, points] : explanation.parts) {
    factors.push_back({{"name", name_of(factor)},
                       {"size", size},
                       {"points", in_hundredths(points)},
                       {"share", difficulty > 0 ? points / difficulty : 0},
                       {"finding", explained.finding(factor)}});
  }
  return factors;
}

Json mistakes_json(const ExplainedLevel& explained, const std::vector<Mistake>& mistakes) {
  Json list = Json::array();
  for (const Mistake& mistake : mistakes) {
    list.push_back({{"move", mistake.moves.size()},
                    {"moves", explained.moves_text(mistake.moves)},
                    {"kind", mistake.is_trap ? "trap" : "false-lead"},
                    {"share", in_thousandths(mistake.share)},
                    {"tempting", mistake.is_tempting},
                    {"depth", mistake.depth},
                    {"positions", mistake.positions}});
  }
  return list;
}

}  // namespace

Json explanation_json(const ExplainedLevel& explained) {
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
  record["traps"] = mistakes_json(explained, explanation.traps);
  record["mistakes"] = mistakes_json(explained, explanation.mistakes);
  Json& heat = record["heat"] = Json::array();
  const std::size_t cols = explained.level.board.size.cols;
  for (std::size_t cell = 0; cell < explanation.heat.size(); ++cell)
    heat[cell / cols].push_back(in_thousandths(explanation.heat[cell]));
  return record;
}

}  // namespace levelsmith
