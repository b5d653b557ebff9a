#include "formats/json_record.hpp"

#include <nlohmann/json.hpp>

#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/diagnostic_text.hpp"

namespace levelsmith {

namespace {

template <class T>
Json value_if(bool present, const T& value) {
  return present ? Json(value) : Json();
}

void add_board(Json& record, const Level& level) {
  const BoardText text = level.game->notation().write(level.board);
  Json& rows = record["board"] = Json::array();
  for (int row = 0; row < text.size.rows; ++row) rows.push_back(text.row(row));
  for (const Extra& extra : text.extras) record["board_extra"].push_back(extra.key + ": " + extra.value);
}

/// `id` is empty for a level that is not playable, whose board is then given by `typed_rows`.
Json level_fields(const Level& level, const std::string& id, const std::vector<std::string>& typed_rows) {
  Json record;
  record["id"] = value_if(!id.empty(), id);
  record["game"] = level.game != nullptr ? Json(level.game->name()) : Json();
  record["name"] = level.name;
  if (!level.author.empty()) record["author"] = level.author;
  if (level.par) record["par"] = *level.par;
  record["source"] = level.source;
  if (id.empty()) {
    record["board"] = typed_rows;
  } else {
    add_board(record, level);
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
  record["solution"] = solved && !answer.moves.empty()
                           ? Json(level.game->notation().write_moves(level.board, answer.moves))
                           : Json();
  for (const auto& [name, count] : level.game != nullptr
                                       ? level.game->notation().solution_counts(level.board, answer.moves)
                                       : std::vector<SolutionCount>())
    record[std::string(name)] = value_if(solved && !answer.moves.empty(), count);
  if (answer.status == Status::over_budget) record["lower_bound"] = answer.reached.lower_bound;
}

Json solution_count(double count) {
  constexpr double largest_exact = 0x1p53;
  if (count <= largest_exact) return static_cast<std::uint64_t>(count);
  // JSON has no infinity.
  return std::min(count, std::numeric_limits<double>::max());
}

void add_rating(Json& record, const Rating& rating) {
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
  record["tags"] = rating.tags;
  record["rating_version"] = value_if(!rating.version.empty(), rating.version);
}

void add_replay(Json& record, const Level& level) {
  if (!level.given_solution) return;
  const Replay played = replay(*level.game, level.board, *level.given_solution);
  record["replay"] = {{"wins", played.wins()},
                      {"moves", played.wins() ? played.moves_tried : level.given_solution->size()}};
}

void add_diagnostics(Json& record, const Diagnostics& diagnostics) {
  Json& list = record["diagnostics"] = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back({{"severity", name_of(diagnostic.severity)},
                    {"code", diagnostic.code},
                    {"message", diagnostic.message},
                    {"line", diagnostic.line},
                    {"column", diagnostic.column}});
  }
}

}  // namespace

Json answer_record(const Entry& entry, const Answer& answer) {
  return answer_record(entry, answer, entry.diagnostics);
}

Json answer_record(const Entry& entry, const Answer& answer, const Diagnostics& diagnostics) {
  Json record = entry_fields(entry);
  add_answer(record, entry.level, answer);
  if (entry.playable) add_replay(record, entry.level);
  add_diagnostics(record, diagnostics);
  return record;
}

Json rated_record(const RatedLevel& rated, const Diagnostics& diagnostics) {
  const Level& level = rated.level;
  Json record = level_fields(level, rated.id.empty() ? level_id(*level.game, level.board) : rated.id, {});
  add_answer(record, level, rated.rating.answer);
  add_rating(record, rated.rating);
  add_replay(record, level);
  add_diagnostics(record, diagnostics);
  return record;
}

Json rated_record(const Entry& entry, const Rating& rating) {
  Json record = entry_fields(entry);
  add_answer(record, entry.level, rating.answer);
  add_rating(record, rating);
  if (entry.playable) add_replay(record, entry.level);
  add_diagnostics(record, entry.diagnostics);
  return record;
}

std::string json_line(const Json& record) {
  return record.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string answer_line(const Entry& entry, const Answer& answer) {
  return json_line(answer_record(entry, answer));
}

std::string rated_line(const RatedLevel& rated, const Diagnostics& diagnostics) {
  return json_line(rated_record(rated, diagnostics));
}

std::string rated_line(const Entry& entry, const Rating& rating) {
  return json_line(rated_record(entry, rating));
}

}  // namespace levelsmith
