#pragma once

#include <optional>
#include <string>

#include "engine/game/level.hpp"
#include "engine/graph/answer.hpp"

namespace levelsmith {

/// What a contest file could not hold of the puzzle, if anything. The contest's size limits are the
/// inspector's.
std::optional<std::string> contest_obstacle(const Level& level);

/// The `rows cols` line and the board; the file's first line, the number of cases, is the caller's to write.
/// The level must have no obstacle.
std::string contest_case(const Level& level);

/// "Case #1: 6" and a newline. Where the contest has no word for the status, its name stands instead.
std::string contest_answer(int case_number, const Game* game, const Answer& answer);

}  // namespace levelsmith
