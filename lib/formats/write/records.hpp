#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "engine/game/entry.hpp"
#include "engine/graph/answer.hpp"
#include "engine/rating/rating.hpp"
#include "formats/trace.hpp"

// The records of docs/formats.md. To add or change a field, include <nlohmann/json.hpp> and take the object;
// the `_line` functions spare other callers that header.
namespace levelsmith {

using Json = nlohmann::ordered_json;

/// `board`, `entities` and, where it is needed, `board_extra`.
Json board_record(const Game& game, const Board& board);

/// A level and its answer. The entry need not be playable.
Json answer_record(const Entry& entry, const Answer& answer, const Diagnostics& diagnostics);

/// Adds what each move of the answer leads to.
void add_trace(Json& record, const Entry& entry, const Answer& answer);

/// A level with its answer, metrics and difficulty.
Json rated_record(const RatedLevel& rated, const Diagnostics& diagnostics = {});
/// The same fields for an entry, which need not be playable.
Json rated_record(const Entry& entry, const Rating& rating);

/// One line and its newline. Bytes that are not UTF-8 are replaced.
std::string json_line(const Json& record);

std::string answer_line(const Entry& entry, const Answer& answer);
/// The record of a position in play, under its level's id, name and source.
std::string reached_line(const Level& level, const Reached& reached);
std::string rated_line(const RatedLevel& rated, const Diagnostics& diagnostics = {});
std::string rated_line(const Entry& entry, const Rating& rating);

/// The names of `csv_record`'s columns, and a newline.
std::string csv_header();

/// One line. The columns are named as the JSON fields are; blanks separate the tags, and `/` the board's
/// rows and extra lines.
std::string csv_record(const RatedLevel& rated);

/// "40 to 52 moves", for an answer that is `solvable`.
std::string bounds_text(const Answer& answer);

/// Of the best win known: "33 moves", and what else the game counts of a solution that is at hand: "33 moves,
/// 8 pushes".
std::string length_text(const Level& level, const Answer& answer);

}  // namespace levelsmith
