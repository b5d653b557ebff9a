#include "formats/write/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "engine/game/legend.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/csv.hpp"
#include "formats/trace.hpp"
#include "formats/write/diagnostic_text.hpp"

namespace levelsmith {

namespace {

template <class T>
Json value_if(bool present, const T& value) {
  return present ? Json(value) : Json();
}

Json entity_record(const Piece& piece, const PieceType& type) {
  Json record{{"kind", type.noun}};
  if (piece.kind != PieceKind::item) record["id"] = piece.id;
  if (type.facing) record["facing"] = name_of(*type.facing);
  for (const Cell cell : piece.cells) record["cells"].push_back({{"x", cell.col}, {"y", cell.row}});
  return record;
}

void add_board(Json& record, const Game& game, const Board& board) {
  const BoardText text = game.notation().write(board);
  Json& rows = record["board"] = Json::array();
  for (int row = 0; row < text.size.rows; ++row) rows.push_back(text.row(row));
  for (const Extra& extra : text.extras) record["board_extra"].push_back(extra.key + ": " + extra.value);
  Json& entities = record["entities"] = Json::array();
  for (const Piece& piece : taken_apart(game.about(), board).pieces)
    entities.push_back(entity_record(piece, game.about().type_of(piece)));
}

/// Sorted, for each cell: as the game tells them, or else the nouns of its ground and its pieces.
std::vector<std::vector<std::string>> objects_by_cell(const Game& game, const Board& board) {
  std::vector<std::vector<std::string>> cells = game.objects_in(board);
  if (!cells.empty()) return cells;
  const Board apart = taken_apart(game.about(), board);
  for (const char tile : apart.tiles) cells.push_back({game.about().find_tile(tile)->noun});
  for (const Piece& piece : apart.pieces) {
    for (const Cell cell : piece.cells) {
      if (board.size.contains(cell))
        cells[board.size.index(cell)].push_back(game.about().type_of(piece).noun);
    }
  }
  for (std::vector<std::string>& names : cells) std::ranges::sort(names);
  return cells;
}

/// `id` is empty for a level that is not playable, whose board is then given by `typed_rows`.
Json level_fields(const Level& level, const std::string& id, const std::vector<std::string>& typed_rows) {
  Json record;
  record["id"] = value_if(!id.empty(), id);
  record["game"] = level.game != nullptr ? Json(level.game->name()) : Json();
  record["name"] = level.name;
  if (!level.author.empty()) record["author"] = level.author;
  if (level.par) record["par"] = *level.par;
  if (!level.text.empty()) record["text"] = level.text;
  if (!level.notes.empty()) record["notes"] = level.notes;
  if (!level.required_tags.empty()) record["requires"] = level.required_tags;
  record["source"] = level.source;
  if (id.empty()) {
    record["board"] = typed_rows;
  } else {
    add_board(record, *level.game, level.board);
  }
  return record;
}

Json entry_fields(const Entry& entry) {
  const Level& level = entry.level;
  return level_fields(level, entry.playable ? level_id(*level.game, level.board) : "", entry.typed_rows);
}

void add_answer(Json& record, const Level& level, const Answer& answer) {
  const bool solved = answer.status == Status::solved;
  record["status"] = name_of(answer.status);
  record["length"] = value_if(solved, answer.length);
  const bool has_moves = has_win(answer.status) && !answer.moves.empty();
  record["solution"] =
      has_moves ? Json(level.game->notation().write_moves(level.board, answer.moves)) : Json();
  if (level.game != nullptr) {
    for (const auto& [name, count] : level.game->notation().solution_counts(level.board, answer.moves))
      record[std::string(name)] = value_if(has_moves, count);
  }
  if (is_unsettled(answer.status)) record["lower_bound"] = answer.reached.lower_bound;
  if (answer.status == Status::solvable) record["upper_bound"] = answer.upper_bound;
}

Json solution_count(double count) {
  constexpr double largest_exact = 0x1p53;
  if (count <= largest_exact) return static_cast<std::uint64_t>(count);
  // JSON has no infinity.
  return std::min(count, std::numeric_limits<double>::max());
}

void add_rating(Json& record, const Level& level, const Rating& rating) {
  add_answer(record, level, rating.answer);
  const Metrics& metrics = rating.metrics;
  const bool measured = rating.answer.status != Status::invalid;
  record["states"] = value_if(measured, metrics.states);
  record["branching"] = value_if(measured, metrics.branching());
  record["optimal_solutions"] = value_if(measured, solution_count(metrics.optimal_solutions));
  record["dead_states"] = value_if(measured, metrics.dead_states);
  record["exact"] = metrics.exact;
  record["difficulty"] = rating.difficulty ? Json(*rating.difficulty) : Json();
  record["band"] = rating.difficulty ? Json(name_of(band_of(*rating.difficulty))) : Json();
  record["estimate"] = rating.is_estimate();
  if (rating.interval) record["interval"] = {*rating.interval->low, *rating.interval->high};
  record["counter_moves"] = rating.counter_moves ? Json(*rating.counter_moves) : Json();
  record["tags"] = rating.tags;
  record["rating_version"] = value_if(!rating.version.empty(), rating.version);
}

/// The last fields of every record.
Json finished(Json record, const Level& level, const Diagnostics& diagnostics) {
  if (level.given_solution) {
    const Replay played = replay(*level.game, level.board, *level.given_solution);
    record["replay"] = {{"wins", played.wins()},
                        {"moves", played.wins() ? played.moves_tried : level.given_solution->size()}};
  }
  Json& list = record["diagnostics"] = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back({{"severity", name_of(diagnostic.severity)},
                    {"code", diagnostic.code},
                    {"message", diagnostic.message},
                    {"line", diagnostic.line},
                    {"column", diagnostic.column}});
  }
  return record;
}

}  // namespace

Json board_record(const Game& game, const Board& board) {
  Json record;
  add_board(record, game, board);
  return record;
}

Json answer_record(const Entry& entry, const Answer& answer, const Diagnostics& diagnostics) {
  Json record = entry_fields(entry);
  add_answer(record, entry.level, answer);
  return finished(std::move(record), entry.level, diagnostics);
}

Json rated_record(const RatedLevel& rated, const Diagnostics& diagnostics) {
  const Level& level = rated.level;
  Json record = level_fields(level, rated.id.empty() ? level_id(*level.game, level.board) : rated.id, {});
  add_rating(record, level, rated.rating);
  return finished(std::move(record), level, diagnostics);
}

Json rated_record(const Entry& entry, const Rating& rating) {
  Json record = entry_fields(entry);
  add_rating(record, entry.level, rating);
  return finished(std::move(record), entry.level, entry.diagnostics);
}

std::string json_line(const Json& record) {
  return record.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string answer_line(const Entry& entry, const Answer& answer) {
  return json_line(answer_record(entry, answer, entry.diagnostics));
}

void add_trace(Json& record, const Entry& entry, const Answer& answer) {
  Json& trace = record["trace"];
  if (!has_win(answer.status)) return;
  for (const TracedMove& traced : trace_moves(entry.level, answer.moves)) {
    trace.push_back({{"move", std::string(1, entry.level.game->about().controls[traced.move.control].letter)},
                     {"actor", traced.move.actor},
                     {"events", traced.events},
                     {"won", traced.step.outcome == Outcome::won}});
    add_board(trace.back(), *entry.level.game, traced.position);
  }
}

std::string reached_line(const Level& level, const Reached& reached) {
  const Game& game = *level.game;
  Json record =
      level_fields({.game = &game, .board = reached.position, .name = level.name, .source = level.source},
                   level_id(game, level.board), {});
  record["outcome"] = reached.outcome_name();
  record["moves"] = reached.moves.size();
  const std::vector<std::vector<std::string>> objects = objects_by_cell(game, reached.position);
  const int cols = reached.position.size.cols;
  for (auto row = objects.begin(); row != objects.end(); row += cols)
    record["objects"].push_back(std::vector(row, row + cols));
  return json_line(record);
}

std::string rated_line(const RatedLevel& rated, const Diagnostics& diagnostics) {
  return json_line(rated_record(rated, diagnostics));
}

std::string rated_line(const Entry& entry, const Rating& rating) {
  return json_line(rated_record(entry, rating));
}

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
  return fmt::format(
      "{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_field(rated.id),
      level.game->name(), csv_field(level.name), csv_field(level.author), drawn.size.rows, drawn.size.cols,
      name_of(rating.answer.status), solved ? std::to_string(rating.answer.length) : "",
      rating.difficulty ? fmt::format("{:.1f}", *rating.difficulty) : "",
      rating.difficulty ? name_of(band_of(*rating.difficulty)) : "", metrics.states, metrics.branching(),
      metrics.optimal_solutions, metrics.dead_states, metrics.exact,
      csv_field(fmt::to_string(fmt::join(rating.tags, " "))),
      has_win(rating.answer.status) ? csv_field(notation.write_moves(level.board, rating.answer.moves)) : "",
      csv_field(level.source), csv_field(board), csv_field(extras));
}

std::string bounds_text(const Answer& answer) {
  return fmt::format("{} to {}", answer.reached.lower_bound, counted(answer.upper_bound, "move"));
}

std::string length_text(const Level& level, const Answer& answer) {
  std::string text = counted(answer.best_length(), "move");
  if (answer.moves.empty()) return text;
  for (auto [noun, count] : level.game->notation().solution_counts(level.board, answer.moves)) {
    if (count == 1) noun.remove_suffix(noun.ends_with("hes") ? 2 : 1);
    text += fmt::format(", {} {}", count, noun);
  }
  return text;
}

}  // namespace levelsmith
