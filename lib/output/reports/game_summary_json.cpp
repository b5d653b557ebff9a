#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/write/records.hpp"
#include "output/reports/game_summary.hpp"

namespace levelsmith {
namespace {

template <class Key, class Name>
Json counts_object(const LevelCounts<Key>& counts, const Name& name) {
  Json object = Json::object();
  for (const auto& [key, levels] : counts) object[std::string(name(key))] = levels;
  return object;
}

template <class Key>
Json spread_object(const LevelCounts<Key>& counts) {
  if (counts.empty()) return nullptr;
  const Spread spread = spread_of(counts);
  return {{"min", static_cast<Key>(spread.min)},
          {"median", static_cast<Key>(spread.median)},
          {"mean", std::round(spread.mean * 100) / 100},
          {"max", static_cast<Key>(spread.max)}};
}

}  // namespace

std::string summary_line(const GameSummary& summary) {
  Json record{{"game", summary.game->name()}, {"levels", summary.levels}, {"inexact", summary.inexact}};
  record["status"] = counts_object(summary.statuses, [](Status status) { return name_of(status); });
  for (const Band band : all_bands) {
    record["bands"][std::string(name_of(band))] = summary.bands[static_cast<int>(band)];
  }
  record["difficulty"] = spread_object(summary.difficulties);
  record["length"] = spread_object(summary.lengths);
  record["sizes"] =
      counts_object(summary.sizes, [](auto size) { return fmt::format("{}x{}", size.first, size.second); });
  record["tags"] = counts_object(summary.tags, std::identity{});
  record["rating_versions"] = counts_object(summary.rating_versions, std::identity{});
  Json& coverage = record["coverage"] = Json::array();
  for (const auto& [cell, levels] : summary.coverage) {
    coverage.push_back(
        {{"length", cell.first}, {"difficulty", cell.second * difficulty_bin_width}, {"levels", levels}});
  }
  return json_line(record);
}

}  // namespace levelsmith
