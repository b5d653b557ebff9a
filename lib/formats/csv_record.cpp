#include "formats/csv_record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/game/notation.hpp"
#include "formats/csv.hpp"

namespace levelsmith {

std::string csv_header() {
  return "id,game,name,author,rows,cols,status,length,difficulty,band,states,branching,optimal_solutions,"
         "dead_states,exact,tags,solution,source,board,board_extra\n";
}

std::string csv_record(const RatedLevel& rated) {
  const Level& level = rated.level;
  const Rating& rating = rated.rating;
  const Metrics& metrics = rating.metrics;
  const Notation& notation = level.game->notation();
  const BoardText drawn = notation.write(level.board);
  std::string board(drawn.row(0));
  for (int row = 1; row < drawn.size.rows; ++row) board.append("/").append(drawn.row(row));
  std::string extras;
  for (const auto& [key, value] : drawn.extras)
    extras += fmt::format("{}{}: {}", extras.empty() ? "" : "/", key, value);

  const bool solved = rating.answer.status == Status::solved;
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_field(rated.id),
                     level.game->name(), csv_field(level.name), csv_field(level.author), drawn.size.rows,
                     drawn.size.cols, name_of(rating.answer.status),
                     solved ? std::to_string(rating.answer.length) : "",
                     rating.difficulty ? fmt::format("{:.1f}", *rating.difficulty) : "",
                     rating.difficulty ? name_of(band_of(*rating.difficulty)) : "", metrics.states,
                     metrics.branching(), metrics.optimal_solutions, metrics.dead_states, metrics.exact,
                     csv_field(fmt::to_string(fmt::join(rating.tags, " "))),
                     solved ? csv_field(notation.write_moves(level.board, rating.answer.moves)) : "",
                     csv_field(level.source), csv_field(board), csv_field(extras));
}

}  // namespace levelsmith
