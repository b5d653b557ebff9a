// Checks the rating against the commercial levels, where the only label is the game that each came from.
//
//   rating_anchors CORPUS   it holds snakebirdsolver/{level,primer}*.txt, classic/levelstar*.level and
//   sokoban/levels.xsb
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <filesystem>
#include <vector>

#include "cli/options/level_input.hpp"
#include "engine/calibration/rank_correlation.hpp"
#include "engine/core/random.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/level_analysis.hpp"
#include "engine/rating/rater.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

const Budget ample_budget{.max_states = 400'000};

struct Published {
  Level level;
  std::string name;
  Score score;

  [[nodiscard]] bool is_original() const { return name.starts_with("level"); }
};

std::vector<Published> rate_folder(const std::filesystem::path& folder, std::string_view start) {
  std::vector<Published> levels;
  Rater rater;
  cli::LevelInput input(shared_catalog(), {folder});
  while (std::optional<Entry> entry = input.next()) {
    const std::string name = std::filesystem::path(entry->origin.file).stem();
    if (!entry->playable || !name.starts_with(start)) continue;
    const Score score = rater.score(*entry->level.game, entry->level.board, ample_budget);
    if (score.difficulty) levels.push_back({std::move(entry->level), name, score});
  }
  if (levels.empty()) throw std::runtime_error(folder.string() + " holds no level to rate");
  return levels;
}

template <class Value>
std::vector<double> column_of(const std::vector<Published>& levels, const Value& value) {
  std::vector<double> values(levels.size());
  std::ranges::transform(levels, values.begin(), value);
  return values;
}

/// The chance that a level of the original is above one of Primer, with each level counted so many times.
double area_under_curve(const std::vector<Published>& levels, const std::vector<double>& values,
                        const std::vector<int>& counts) {
  double above = 0;
  double pairs = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (std::size_t j = 0; j < levels.size(); ++j) {
      if (!levels[i].is_original() || levels[j].is_original()) continue;
      pairs += counts[i] * counts[j];
      above +=
          counts[i] * counts[j] * (values[i] == values[j] ? 0.5 : static_cast<double>(values[i] > values[j]));
    }
  }
  return above / pairs;
}

void print_separation(const std::vector<Published>& levels, std::string_view label,
                      const std::vector<double>& values) {
  constexpr int resamples = 2000;
  const std::vector<double> lengths =
      column_of(levels, [](const Published& one) { return one.score.length; });
  const auto size = static_cast<int>(levels.size());
  Random random(1);
  std::vector<double> gains(resamples);
  for (double& gain : gains) {
    std::vector<int> counts(size);
    for (int i = 0; i < size; ++i) ++counts[random.below(size)];
    gain = area_under_curve(levels, values, counts) - area_under_curve(levels, lengths, counts);
  }
  std::ranges::sort(gains);
  const std::vector once(size, 1);
  const double area = area_under_curve(levels, values, once);
  fmt::print("{:28} AUC {:.3f}, {:+.3f} on length (95%: {:+.2f} to {:+.2f})\n", label, area,
             area - area_under_curve(levels, lengths, once), gains[resamples / 40],
             gains[resamples - 1 - resamples / 40]);
}

void print_separations(const std::vector<Published>& levels) {
  print_separation(levels, "length",
                   column_of(levels, [](const Published& one) { return one.score.length; }));
  print_separation(levels, "difficulty",
                   column_of(levels, [](const Published& one) { return *one.score.difficulty; }));
}

/// The bands, and how the numbered levels follow their order in the game.
void print_game(std::vector<Published> levels, std::string_view start) {
  std::erase_if(levels, [&](const Published& one) { return !one.name.starts_with(start); });
  std::array<int, all_bands.size()> bands{};
  for (const Published& one : levels) ++bands[static_cast<int>(band_of(*one.score.difficulty))];
  const auto number_of = [&](const Published& one) {
    return whole_number(one.name.substr(start.size())).value_or(-1);
  };
  std::erase_if(levels, [&](const Published& one) { return number_of(one) < 0; });
  const auto with_order = [&](const auto& value) {
    return rank_correlation(column_of(levels, number_of), column_of(levels, value)).value;
  };
  fmt::print("{}*: {} by band; Spearman with the level's number {:.2f}, length's {:.2f}\n", start,
             fmt::join(bands, "/"), with_order([](const Published& one) { return *one.score.difficulty; }),
             with_order([](const Published& one) { return one.score.length; }));
}

/// With a tenth of the states that each level needs, of those that need at least 1,000.
void print_estimates(std::string_view label, const std::vector<Published>& levels) {
  Rater rater;
  std::vector<double> misses;
  int held = 0;
  for (const Published& one : levels) {
    if (!one.score.metrics.exact || one.score.metrics.states < 1000) continue;
    const Score score =
        rater.score(*one.level.game, one.level.board, {.max_states = one.score.metrics.states / 10});
    if (!rater.analysis().interval) continue;
    misses.push_back(std::abs(*score.difficulty - *one.score.difficulty));
    held += rater.analysis().interval->contains(*one.score.difficulty) ? 1 : 0;
  }
  std::ranges::sort(misses);
  fmt::print("{}: {} of {} intervals hold; median miss {:.1f}, worst {:.1f}\n", label, held, misses.size(),
             misses.at(misses.size() / 2), misses.back());
}

}  // namespace
}  // namespace levelsmith

int main(int argc, char** argv) try {
  using namespace levelsmith;
  if (argc != 2) throw std::runtime_error("usage: rating_anchors CORPUS");
  const std::filesystem::path corpus = argv[1];
  std::vector<Published> levels = rate_folder(corpus / "snakebirdsolver", "");
  std::erase_if(levels, [](const Published& one) { return !one.score.metrics.exact; });
  print_separations(levels);
  print_game(levels, "level");
  print_game(levels, "primer");
  print_estimates("Snakebird", levels);
  print_estimates("Sokoban", rate_folder(corpus / "sokoban", "levels"));
  for (const Published& star : rate_folder(corpus / "classic", "levelstar")) {
    fmt::print("{}: {}{}\n", star.name, star.score.metrics.exact ? "" : "~", *star.score.difficulty);
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
