#include "formats/playtests/playtests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/number_text.hpp"
#include "engine/core/text.hpp"
#include "engine/rating/logarithm.hpp"
#include "formats/playtests/playtest_file.hpp"

namespace levelsmith {
namespace {

/// Times and attempts differ by factors, so their logarithms are what add up.
double hardship_of(double value, Measure measure) {
  constexpr double least_seconds = 0.1;
  constexpr double least_attempts = 0.5;
  if (measure == Measure::rating || measure == Measure::failures) return value;
  return portable_log2(std::max(value, measure == Measure::time ? least_seconds : least_attempts));
}

class PlaytestGatherer {
 public:
  explicit PlaytestGatherer(const PlaytestSources& sources) : sources_(sources) {}

  void add(const std::string& file, const PlaytestFile& parsed) {
    if (parsed.rows.empty())
      return sources_.note(fmt::format("{}: warning: no row holds a result", terminal_safe(file)));
    if (measure_ && measure_ != parsed.measure) {
      throw InputError(fmt::format(R"({} has "{}" where an earlier file has "{}"; choose one with --measure)",
                                   terminal_safe(file), shortened(parsed.heading, 40),
                                   shortened(playtests_.heading, 40)));
    }
    if (!std::exchange(measure_, parsed.measure)) playtests_.heading = parsed.heading;
    without_result_ += parsed.rows_without_result;
    for (const PlaytestRow& row : parsed.rows) {
      const std::string& id = id_of(file, row);
      if (id.empty()) {
        ++without_level_;
        continue;
      }
      const std::size_t player = players_.try_emplace(row.player, players_.size()).first->second;
      playtests_.trials[id].push_back({.player = player,
                                       .hardship = hardship_of(row.value, parsed.measure),
                                       .is_cut_short = row.is_cut_short,
                                       .plays = row.plays});
      playtests_.collections.try_emplace(id, row.collection);
    }
  }

  Playtests finish() && {
    if (without_result_ > 0)
      sources_.note(fmt::format("Left out {} without a result.", count_text(without_result_, "row")));
    if (without_level_ > 0)
      sources_.note(fmt::format("Left out {} whose level was not found.", count_text(without_level_, "row")));
    if (playtests_.trials.empty()) throw InputError("no row holds both a result and a known level");
    return std::move(playtests_);
  }

 private:
  /// Empty for a level that cannot be found.
  const std::string& id_of(const std::string& file, const PlaytestRow& row) {
    constexpr int most_warnings = 10;
    const auto [known, is_new] = ids_.try_emplace(row.level_keys);
    try {
      if (is_new) known->second = sources_.find_level(row.level_keys);
    } catch (const InputError& error) {
      if (++warnings_ <= most_warnings)
        sources_.note(fmt::format("{}:{}: warning: {}", terminal_safe(file), row.line, error.what()));
    }
    return known->second;
  }

  const PlaytestSources& sources_;
  Playtests playtests_;
  std::optional<Measure> measure_;
  std::map<std::vector<std::string>, std::string> ids_;
  std::map<std::string, std::size_t> players_;
  std::size_t without_result_ = 0;
  std::size_t without_level_ = 0;
  int warnings_ = 0;
};

}  // namespace

Playtests gather_playtests(const std::vector<std::string>& files, std::string_view wanted_measure,
                           const PlaytestSources& sources) {
  PlaytestGatherer gatherer(sources);
  for (const std::string& file : files) {
    const std::string name = file == "-" ? "<stdin>" : file;
    gatherer.add(name, parse_playtests(sources.read(file), name, wanted_measure));
  }
  return std::move(gatherer).finish();
}

}  // namespace levelsmith
