#pragma once

#include <memory>
#include <optional>

#include "engine/game/game.hpp"
#include "engine/graph/budget.hpp"
#include "engine/rating/model.hpp"
#include "engine/rating/rating.hpp"
#include "engine/rating/tags.hpp"
#include "engine/search/solver.hpp"

namespace levelsmith {

struct LevelAnalysis;

/// A rating without its moves and tags.
struct Score {
  Status status = Status::invalid;
  /// The fewest moves, when solved.
  int length = 0;
  Metrics metrics;
  /// As in `Rating`.
  std::optional<double> difficulty;
  /// The same before rounding, which gives a search a slope to climb; 0 when there is none.
  double unrounded = 0;
  /// What the model's weights multiply.
  PerFactor factors;
};

/// What a level gets whose graph is over the budget: an estimate and a shortest solution, if that can be
/// found; nothing; or an estimate and the best win that can be found.
enum class Effort : std::uint8_t { estimate, exact_only, any_win };

/// Rates boards of any game. It keeps its buffers from board to board, so each thread should have one.
/// Results depend on the board, the budget and the model alone.
class Rater {
 public:
  Rater();
  Rater(Rater&& other) noexcept;
  Rater& operator=(Rater&& other) noexcept;
  ~Rater();

  Rating rate(const Game& game, const Board& board, const Budget& budget,
              const Model& model = Model::standard());

  /// Where the fewest moves are out of reach, it makes do with any win: the level's own, `known`, or one that
  /// it finds.
  Rating rate(const Level& level, const Budget& budget, const Model& model = Model::standard(),
              Moves known = {});

  /// The same difficulty as `rate` gives, for less work.
  Score score(const Game& game, const Board& board, const Budget& budget,
              const Model& model = Model::standard(), Effort effort = Effort::estimate);

  /// Whether `rate` would give the tag to the board that was last scored or rated, which must be this one.
  bool has_tag(const Game& game, const Board& board, std::string_view tag);

  /// For other searches between ratings. After its `explore` or `measure`, score again before `has_tag`.
  Solver& solver();

  /// Of the board that was last scored or rated.
  LevelAnalysis& analysis() { return *analysis_; }

 private:
  Rating examined_rating(const Game& game, const Board& board, const Model& model);

  std::unique_ptr<LevelAnalysis> analysis_;
};

/// Puts a stored level on a model's scale, with no larger a search than it took before.
void rescale(Rater& rater, RatedLevel& rated, const Model& model);

}  // namespace levelsmith
