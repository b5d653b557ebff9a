#pragma once

#include <functional>

#include "engine/game/evaluator.hpp"
#include "games/snakebird/rules/key_layout.hpp"

namespace levelsmith::snakebird {

/// As `Evaluator::events`.
using EventFinder = std::function<Events(StateKey from, int move)>;

EventFinder event_finder(const Board& board, const KeyLayout& layout);

}  // namespace levelsmith::snakebird
