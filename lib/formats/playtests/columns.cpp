#include "formats/playtests/columns.hpp"

#include <algorithm>
#include <initializer_list>

#include "engine/core/text.hpp"
#include "formats/playtests/cell_numbers.hpp"

namespace levelsmith {
namespace {

using Words = std::initializer_list<std::string_view>;

/// "Solve time (s)" and "solve_time_s" are both "solvetimes".
std::string bare_heading(std::string_view heading) {
  std::string bare = folded(heading);
  std::erase_if(bare, [](char c) {
    return static_cast<unsigned char>(c) < 128 && !is_digit(c) && (c < 'a' || c > 'z');
  });
  return bare;
}

bool take_word(std::string_view& text, Words words) {
  const auto* const word =
      std::ranges::find_if(words, [&](std::string_view start) { return text.starts_with(start); });
  if (word != words.end()) text.remove_prefix(word->size());
  return word != words.end();
}

std::optional<MeasureColumn> measure_under(std::string_view heading, std::size_t index) {
  const auto is_one_of = [&](Words words) { return std::ranges::find(words, heading) != words.end(); };
  take_word(heading,
            {"total", "mean", "median", "average", "avg", "numberof", "noof", "num", "player", "perceived"});
  if (is_one_of({"attempts", "attempt", "attemptcount", "tries"}))
    return MeasureColumn{index, Measure::attempts};
  if (take_word(heading, {"difficultyrating", "rating", "difficulty"})) {
    // The scale may follow, as in "Rating (1-5)".
    take_word(heading, {"outof"});
    const bool is_rating = heading.empty() || is_digit(heading.front());
    return is_rating ? std::optional(MeasureColumn{index, Measure::rating}) : std::nullopt;
  }
  take_word(heading, {"solved", "solve", "solving", "solution", "play", "completion", "elapsed"});
  const bool is_time = take_word(heading, {"time", "duration"});
  take_word(heading, {"taken", "spent", "tosolve", "tocomplete", "played"});
  take_word(heading, {"in"});
  if (is_time && is_one_of({"", "mss", "mmss", "hmmss", "hhmmss"}))
    return MeasureColumn{index, Measure::time};
  const std::optional<double> unit = is_time || heading.size() > 1 ? seconds_in_unit(heading) : std::nullopt;
  if (is_one_of({"secondstosolve", "secondstaken"})) return MeasureColumn{index, Measure::time};
  return unit ? std::optional(MeasureColumn{index, Measure::time, *unit}) : std::nullopt;
}

std::vector<MeasureColumn> measures_under(const std::vector<std::string>& headings,
                                          const std::string& wanted) {
  if (const auto named = std::ranges::find(headings, wanted); !wanted.empty() && named != headings.end()) {
    const std::size_t index = named - headings.begin();
    return {measure_under(wanted, index).value_or(MeasureColumn{index})};
  }
  const std::optional<MeasureColumn> kind = measure_under(wanted, 0);
  std::vector<MeasureColumn> measures;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::optional<MeasureColumn> column = measure_under(headings[i], i);
    if (column && (wanted.empty() || (kind && kind->measure == column->measure))) measures.push_back(*column);
  }
  // A bare "time" may be the time of day, and a bare "difficulty" this program's own.
  std::ranges::stable_sort(measures, {}, [&](const MeasureColumn& column) {
    return std::pair(column.measure,
                     headings[column.index] == "time" || headings[column.index] == "difficulty");
  });
  return measures;
}

}  // namespace

PlaytestColumns::PlaytestColumns(const std::vector<std::string>& headings, std::string_view wanted) {
  std::vector<std::string> bare(headings.size());
  std::ranges::transform(headings, bare.begin(), bare_heading);
  const auto column_of = [&](Words names) -> std::optional<std::size_t> {
    const auto found = std::ranges::find_first_of(bare, names);
    return found != bare.end() ? std::optional<std::size_t>(found - bare.begin()) : std::nullopt;
  };
  for (const std::string_view name :
       {"levelid", "levelname", "level", "puzzleid", "puzzle", "levelfile", "file", "name", "title", "id"}) {
    if (const auto column = column_of({name})) levels.push_back(*column);
  }
  measures = measures_under(bare, bare_heading(wanted));
  player =
      column_of({"player", "playerid", "playername", "tester", "testerid", "user", "userid", "participant"});
  solved = column_of({"solved", "completed", "won", "finished", "wins", "solves", "timessolved"});
  collection = column_of({"collection", "pack", "levelset"});
  const auto played = column_of({"played", "plays", "timesplayed", "playcount"});
  if (played && solved) {
    const std::string name = bare_heading(wanted);
    if (name == bare[*played] || name == bare[*solved]) measures.clear();
    if (name.empty() || name == bare[*played] || name == bare[*solved])
      measures.push_back({*played, Measure::failures});
  }
  hints = column_of({"hints", "hintsused"});
}

}  // namespace levelsmith
