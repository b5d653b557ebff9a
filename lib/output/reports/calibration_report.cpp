#include "output/reports/calibration_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/model.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {
namespace {

std::string correlation_row(std::string_view label, const Correlation& correlation) {
  return fmt::format("{:34} {:8.2f}  {:5.2f} to {:.2f}{}\n", label, correlation.value, correlation.low,
                     correlation.high,
                     correlation.within ? fmt::format("{:20.2f}", *correlation.within) : "");
}

std::string weights_table(const GameFindings& findings) {
  std::string text = "factor         built-in  fitted\n";
  for (const Factor factor : Model::standard().factors()) {
    text += fmt::format(
        "{:14} {:8.2f} {:7.2f}{}\n", name_of(factor), Model::standard().weights(*findings.game)[factor],
        findings.calibration.weights[factor],
        std::ranges::count(findings.untested, factor) > 0 ? "  untested: the same in every level" : "");
  }
  return text;
}

std::string conclusion_of(const Calibration& calibration) {
  constexpr double widest_firm_interval = 0.3;
  const bool is_thin = calibration.fitted.high - calibration.fitted.low > widest_firm_interval;
  if (calibration.conclusion == Calibration::Conclusion::nothing_found) {
    std::string text = "Nothing found: chance could have given the fit's correlation.\n";
    if (calibration.built_in.high < 0)
      return text + "The results fall as difficulty rises. Does a higher number mean easier?\n";
    return is_thin ? text + "The data may be too thin: playtest more levels.\n" : text;
  }
  std::string text;
  if (is_thin)
    text += "The data is thin, so the interval is wide: playtest more levels before you trust the weights.\n";
  if (calibration.fitted.value <= calibration.built_in.value)
    text += "The fit does no better than the built-in weights.\n";
  if (calibration.fitted.value <= calibration.length.value)
    text += "The fit does no better than length alone.\n";
  return text;
}

Json correlation_json(const Correlation& correlation) {
  Json record{{"spearman", correlation.value}, {"low", correlation.low}, {"high", correlation.high}};
  if (correlation.within) record["within"] = *correlation.within;
  return record;
}

}  // namespace

std::string findings_text(const GameFindings& findings) {
  const Calibration& calibration = findings.calibration;
  std::string text =
      fmt::format("{}: {} of \"{}\" on {}\n", findings.game->name(), count_text(findings.rows, "row"),
                  shortened(findings.measure, 40), count_text(findings.levels, "level"));
  if (calibration.conclusion == Calibration::Conclusion::too_thin) {
    return text +
           fmt::format("The data is too thin: a fit needs at least {} levels.\n", Calibration::fewest_levels);
  }
  text += fmt::format("\n{:34} Spearman   95% interval{}\n", "",
                      calibration.length.within ? "  within collections" : "");
  text += correlation_row("fitted weights, cross-validated", calibration.fitted);
  text += correlation_row("built-in weights", calibration.built_in);
  text += correlation_row("length alone", calibration.length);
  if (calibration.conclusion == Calibration::Conclusion::fitted) text += "\n" + weights_table(findings);
  const std::string conclusion = conclusion_of(calibration);
  return conclusion.empty() ? text : text + "\n" + conclusion;
}

std::string findings_line(const GameFindings& findings) {
  constexpr std::array<std::string_view, 3> verdicts{"too-thin", "nothing-found", "fitted"};
  const Calibration& calibration = findings.calibration;
  const bool was_tried = calibration.conclusion != Calibration::Conclusion::too_thin;
  Json weights;
  if (calibration.conclusion == Calibration::Conclusion::fitted) {
    for (const Factor factor : Model::standard().factors())
      weights[std::string(name_of(factor))] = calibration.weights[factor];
  }
  return json_line({{"game", findings.game->name()},
                    {"measure", findings.measure},
                    {"levels", findings.levels},
                    {"rows", findings.rows},
                    {"verdict", verdicts[static_cast<int>(calibration.conclusion)]},
                    {"fitted", was_tried ? correlation_json(calibration.fitted) : Json()},
                    {"built_in", was_tried ? correlation_json(calibration.built_in) : Json()},
                    {"length", was_tried ? correlation_json(calibration.length) : Json()},
                    {"weights", weights}});
}

}  // namespace levelsmith
