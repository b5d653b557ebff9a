#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "output/reports/game_summary.hpp"

namespace levelsmith {
namespace {

using LabelledCounts = std::vector<std::pair<std::string, std::uint64_t>>;

std::string repeated_text(std::string_view text, std::uint64_t times) {
  std::string result;
  for (std::uint64_t i = 0; i < times; ++i) result += text;
  return result;
}

std::string histogram_text(std::string_view title, const LabelledCounts& rows) {
  constexpr std::uint64_t widest_bar = 40;
  constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  std::uint64_t most = 1;
  int label_width = 10;
  for (const auto& [label, levels] : rows) {
    most = std::max(most, levels);
    label_width = std::max(label_width, display_width(label));
  }
  std::string text = fmt::format("\n{}\n", title);
  for (const auto& [label, levels] : rows) {
    // Rounded up, so that a single level shows.
    const std::uint64_t length = (levels * widest_bar * 8 + most - 1) / most;
    text +=
        fmt::format("  {} {:>{}}", padded(label, label_width), count_text(levels), count_text(most).size());
    if (length > 0) text += fmt::format(" {}{}", repeated_text("█", length / 8), eighths[length % 8]);
    text += '\n';
  }
  return text;
}

/// Equal bins with round ends, at most `most` of them, over the lengths that occur.
struct LengthBins {
  LengthBins(const LevelCounts<int>& lengths, int most) {
    const int shortest = lengths.begin()->first;
    const int longest = lengths.rbegin()->first;
    for (int step = 0; longest / width - shortest / width >= most; ++step) {
      width = step % 3 == 1 ? width / 2 * 5 : width * 2;
    }
    first = shortest / width * width;
    count = of(longest) + 1;
  }

  [[nodiscard]] int of(int length) const { return (length - first) / width; }
  [[nodiscard]] int start(int bin) const { return first + bin * width; }

  int width = 1;
  int first = 0;
  int count = 0;
};

std::string length_histogram(const LevelCounts<int>& lengths) {
  const LengthBins bins(lengths, 14);
  LabelledCounts rows;
  for (int bin = 0; bin < bins.count; ++bin) {
    const int low = bins.start(bin);
    rows.emplace_back(
        bins.width == 1 ? std::to_string(low) : fmt::format("{}..{}", low, low + bins.width - 1), 0);
  }
  for (const auto& [length, levels] : lengths) rows[bins.of(length)].second += levels;
  const Spread spread = spread_of(lengths);
  return histogram_text(fmt::format("Length: {} to {}, median {}", spread.min, spread.max, spread.median),
                        rows);
}

std::string difficulty_histogram(const LevelCounts<double>& difficulties) {
  const Spread spread = spread_of(difficulties);
  const int first = difficulty_bin(spread.min);
  LabelledCounts rows;
  for (int bin = first; bin <= difficulty_bin(spread.max); ++bin) {
    const int low = bin * difficulty_bin_width;
    const double high = bin == difficulty_bins - 1 ? 100 : low + difficulty_bin_width - 0.1;
    rows.emplace_back(fmt::format("{}..{:g}", low, high), 0);
  }
  for (const auto& [difficulty, levels] : difficulties)
    rows[difficulty_bin(difficulty) - first].second += levels;
  return histogram_text(
      fmt::format("Difficulty: {:.1f} to {:.1f}, median {:.1f}", spread.min, spread.max, spread.median),
      rows);
}

std::string band_histogram(const GameSummary& summary) {
  LabelledCounts rows;
  for (const Band band : all_bands) rows.emplace_back(name_of(band), summary.bands[static_cast<int>(band)]);
  return histogram_text("Bands", rows);
}

std::string commonest_histogram(std::string_view title, LabelledCounts rows, std::size_t most_rows) {
  std::ranges::sort(
      rows, [](auto& a, auto& b) { return std::tie(b.second, a.first) < std::tie(a.second, b.first); });
  if (rows.size() > most_rows) {
    std::uint64_t rest = 0;
    for (; rows.size() >= most_rows; rows.pop_back()) rest += rows.back().second;
    rows.emplace_back("others", rest);
  }
  return histogram_text(title, rows);
}

std::string_view coverage_shade(std::uint64_t levels) {
  if (levels == 0) return "· ";
  if (levels < 10) return "░░";
  if (levels < 100) return "▒▒";
  return levels < 1000 ? "▓▓" : "██";
}

std::string coverage_plot(const GameSummary& summary) {
  const LengthBins bins(summary.lengths, 30);
  LevelCounts<std::pair<int, int>> cells;
  for (const auto& [cell, levels] : summary.coverage) cells[{bins.of(cell.first), cell.second}] += levels;

  std::string text = "\nCoverage: difficulty against length (░ 1-9, ▒ 10-99, ▓ 100-999, █ 1,000+ levels)\n";
  const int bins_a_band = static_cast<int>(band_width) / difficulty_bin_width;
  const int top_band = difficulty_bin(summary.difficulties.rbegin()->first) / bins_a_band;
  for (int row = (top_band + 1) * bins_a_band - 1; row >= 0; --row) {
    const int difficulty = row * difficulty_bin_width;
    std::string line = row % bins_a_band == 0
                           ? fmt::format("  {:8} {:2} ┤", name_of(band_of(difficulty)), difficulty)
                           : fmt::format("{:14}│", "");
    for (int bin = 0; bin < bins.count; ++bin) line += coverage_shade(cells[{bin, row}]);
    text += fmt::format("{}\n", trimmed_right(line));
  }
  std::string axis = fmt::format("{:14}└", "");
  std::string labels = fmt::format("{:15}", "  length");
  constexpr int bins_a_label = 5;
  for (int bin = 0; bin < bins.count; ++bin) {
    axis += bin % bins_a_label == 0 ? "┬─" : "──";
    if (bin % bins_a_label == 0) labels += fmt::format("{:<{}}", bins.start(bin), 2 * bins_a_label);
  }
  return text + fmt::format("{}\n{}\n", axis, trimmed_right(labels));
}

std::string summary_heading(const GameSummary& summary) {
  std::vector<std::string> statuses;
  for (const auto& [status, levels] : summary.statuses) {
    statuses.push_back(fmt::format("{} {}", count_text(levels), name_of(status)));
  }
  std::string text = fmt::format("{}: {} ({})\n", summary.game->name(), count_text(summary.levels, "level"),
                                 fmt::join(statuses, ", "));
  if (summary.inexact > 0) text += fmt::format("Explored only in part: {}\n", count_text(summary.inexact));
  for (const auto& [version, levels] : summary.rating_versions) {
    text += fmt::format("Rated by version {}: {}\n", terminal_safe(version), count_text(levels));
  }
  return text;
}

}  // namespace

std::string summary_text(const GameSummary& summary) {
  std::string text = summary_heading(summary);
  if (!summary.difficulties.empty())
    text += band_histogram(summary) + difficulty_histogram(summary.difficulties);
  if (!summary.lengths.empty()) text += length_histogram(summary.lengths);
  if (!summary.coverage.empty()) text += coverage_plot(summary);
  LabelledCounts sizes;
  for (const auto& [size, levels] : summary.sizes) {
    sizes.emplace_back(fmt::format("{}x{}", size.first, size.second), levels);
  }
  text += commonest_histogram("Sizes", std::move(sizes), 6);
  if (!summary.tags.empty())
    text += commonest_histogram("Tags", {summary.tags.begin(), summary.tags.end()}, 30);
  return text;
}

}  // namespace levelsmith
