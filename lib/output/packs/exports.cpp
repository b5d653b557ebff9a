#include "output/packs/exports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "formats/file_format.hpp"
#include "formats/game_files.hpp"
#include "formats/write/contest_file.hpp"
#include "formats/write/records.hpp"

namespace levelsmith {

namespace {

/// With the best known solution as its own and as its par, or with no solution at all. The notes and the
/// source, which may be a path, are the designer's own.
RatedLevel as_published(const Pack& pack, RatedLevel rated) {
  rated.level.notes.clear();
  rated.level.source.clear();
  if (rated.level.author.empty()) rated.level.author = pack.theme.author;
  rated.level.par = rated.rating.answer.best_length();
  rated.level.given_solution.reset();
  if (!pack.shows_solutions) rated.rating.answer.moves.clear();
  return rated;
}

Json pack_records(const Pack& pack) {
  const auto introductions = pack.introductions();
  Json records = Json::array();
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    Json record{{"position", i + 1}};
    record.update(rated_record(as_published(pack, pack.levels[i])));
    if (!pack.worlds.empty()) record["world"] = pack.worlds[i];
    if (!pack.dates.empty()) record["date"] = pack.dates[i];
    record["introduces"] = introductions[i];
    records.push_back(std::move(record));
  }
  return records;
}

void refuse_objection(const Pack& pack, std::size_t index, const std::optional<std::string>& objection) {
  if (objection)
    throw InputError(
        fmt::format("level {} of the pack ({}): {}", index + 1, pack.levels[index].id, *objection));
}

}  // namespace

std::string pack_table(const Pack& pack) {
  constexpr std::string_view layout = "{:>3}  {:16}  {:17}  {:>7}  {:>6}  {:>10}  {:8}  {}";
  const auto introductions = pack.introductions();
  std::string text = fmt::format(layout, "#", "id", "game", "size", "length", "difficulty", "band",
                                 "name and new mechanics\n");
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    const auto& [id, level, rating] = pack.levels[i];
    if (pack.opens_world(i)) text += terminal_safe(pack.worlds[i]) + '\n';
    std::string name = pack.dates.empty() ? "" : pack.dates[i] + ' ';
    if (!level.name.empty()) name += fmt::format("\"{}\" ", shortened(level.name, 40));
    text += trimmed_right(fmt::format(
        layout, i + 1, terminal_safe(id), game_caption(*level.game, 17),
        fmt::format("{}x{}", level.board.size.rows, level.board.size.cols), rating.answer.best_length(),
        fmt::format("{:.1f}", difficulty_of(pack.levels[i])), name_of(band_of_level(pack.levels[i])),
        terminal_safe(fmt::format("{}{}", name, fmt::join(introductions[i], " ")))));
    text += '\n';
  }
  return text;
}

std::string pack_plot(const Pack& pack, std::size_t width) {
  constexpr std::array<std::string_view, 9> bars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::size_t count = pack.levels.size();
  const std::size_t pitch = count * 2 <= width ? 2 : 1;
  const std::size_t columns = std::min(count, width);
  const auto [easiest, hardest] = std::ranges::minmax_element(pack.levels, {}, difficulty_of);
  std::string text;
  for (const Band band : all_bands | std::views::reverse) {
    if (band > band_of_level(*hardest)) continue;
    const double floor = band_width * static_cast<int>(band);
    std::string line = fmt::format("{:>8} {:3.0f} │", name_of(band), floor);
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t index = columns == 1 ? 0 : column * (count - 1) / (columns - 1);
      const double eighths = std::ceil(8 * (difficulty_of(pack.levels[index]) - floor) / band_width);
      line += bars[static_cast<std::size_t>(std::clamp(eighths, 0.0, 8.0))];
      line.append(pitch - 1, ' ');
    }
    text += fmt::format("{}\n", trimmed_right(line));
  }
  return text + fmt::format("{:14}{}, of difficulty {:.1f} to {:.1f}", "", counted(count, "level"),
                            difficulty_of(*easiest), difficulty_of(*hardest));
}

std::string pack_json(const Pack& pack) {
  Json document{{"format", "levelsmith-pack"}, {"version", 1}, {"title", pack.title}};
  if (!pack.theme.author.empty()) document["author"] = pack.theme.author;
  if (!pack.dates.empty()) document["daily"] = true;
  document["levels"] = pack_records(pack);
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string pack_json_lines(const Pack& pack) {
  std::string text;
  for (const Json& record : pack_records(pack)) text += json_line(record);
  return text;
}

std::string pack_csv(const Pack& pack) {
  std::string text = csv_header();
  for (const RatedLevel& rated : pack.levels) text += csv_record(as_published(pack, rated));
  return text;
}

std::string pack_in_format(const Pack& pack, const FileFormat& format) {
  std::vector<Level> levels;
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    Level& level = levels.emplace_back(as_published(pack, pack.levels[i]).level);
    if (pack.shows_solutions) level.given_solution = pack.levels[i].rating.answer.moves;
    // Sokoban's players know a level by its title, and an SLC file numbers them itself.
    if (level.name.empty() && format.about.name == "xsb") level.name = std::to_string(i + 1);
    refuse_objection(pack, i, format.obstacle(level));
  }
  return format.write_all(levels, {pack.title, pack.theme.author});
}

std::optional<std::string> contest_objection(const Level& level) {
  if (&level.game->notation().contest_game() != level.game) {
    return fmt::format("no contest is played by the rules of {}", level.game->name());
  }
  const Flaws flaws = level.game->inspector().check_contest_limits(level.board);
  return flaws.empty() ? contest_obstacle(level) : flaws.front().message;
}

std::vector<ContestFile> pack_contest_files(const Pack& pack) {
  if (pack.games().size() > 1) throw InputError("a contest file holds one game; choose it with --game");
  const Game* game = pack.games().front();
  const auto most_cases = static_cast<std::size_t>(game->inspector().contest.max_cases);
  std::vector<ContestFile> files;
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    const RatedLevel& rated = pack.levels[i];
    refuse_objection(pack, i, contest_objection(rated.level));
    if (i % most_cases == 0)
      files.push_back({fmt::format("{}\n", std::min(most_cases, pack.levels.size() - i)), {}});
    files.back().input += contest_case(rated.level);
    files.back().answers += contest_answer(static_cast<int>(i % most_cases) + 1, game, rated.rating.answer);
  }
  return files;
}

}  // namespace levelsmith
