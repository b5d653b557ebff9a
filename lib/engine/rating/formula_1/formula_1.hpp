#pragma once

#include "engine/game/factor.hpp"
#include "engine/rating/level_analysis.hpp"

namespace levelsmith::formula_1 {

// Formula 1 stays for the databases and model files that use it.

/// `length` is the fewest moves or, over budget, a guess at them; `walk` is as `Evaluator::walk`.
PerFactor factors_of(const Evidence& evidence, int length, int walk);

/// With no route to follow, the route is taken to ask what one typically does after as many wasted tries.
/// Those are counted by always trying the best-looking position next.
PerFactor guess_factors(const Game& game, const Board& board, const LevelAnalysis& level,
                        const Budget& budget);

/// The points themselves up to a knee, and from there a curve that never reaches 100.
double difficulty_of_points(double points);

}  // namespace levelsmith::formula_1
