#include "engine/design/edit/polish.hpp"

#include "engine/design/edit/idle.hpp"
#include "engine/design/edit/kept_tags.hpp"
#include "engine/design/edit/padding.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"

namespace levelsmith::generation {
namespace {

Moves without_moves_of(const Piece& piece, Moves moves) {
  if (piece.kind == PieceKind::actor) std::erase_if(moves, [&](Move move) { return move.actor == piece.id; });
  return moves;
}

class Polisher {
 public:
  Polisher(Solver& solver, const Game& game, const FreeCells& free, const Budget& budget, Polished start,
           Play play, const std::vector<std::string>& required_tags)
      : solver_(solver), game_(game), free_(free), budget_(budget), result_(std::move(start)), play_(play) {
    if (required_tags.empty()) return;
    rater_.emplace().score(game, result_.board, budget);
    kept_tags_ = {*rater_, game, result_.board, true, required_tags};
  }

  /// One removal can leave another thing idle, so it goes round until nothing changes.
  Polished run() {
    std::size_t removed = 0;
    do {
      removed = result_.removals.size();
      for (std::size_t piece = result_.board.pieces.size(); piece-- > 0;) try_padding(piece);
      for (Element& element : game_.inspector().elements(result_.board)) {
        Board rest = game_.inspector().without(result_.board, element);
        try_idle(std::move(rest), {element.kind, std::move(element.cells)});
      }
      for (Removable& removable : game_.designer().removables(result_.board)) {
        Board rest = result_.board;
        for (const Cell cell : removable.cells) game_.designer().put(rest, cell, removable.replacement);
        try_idle(std::move(rest), {removable.noun, std::move(removable.cells)});
      }
    } while (result_.removals.size() > removed && !budget_.stopped());
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool may_become(const Board& board, const Removal& removal,
                                const std::optional<Moves>& moves) const {
    const Inspector& inspector = game_.inspector();
    return free_.contains_all(removal.cells) && !inspector.is_only_shown(board) &&
           (inspector.is_at_rest(board) || !inspector.is_at_rest(result_.board)) &&
           (!moves || replay(game_, board, *moves).wins());
  }

  bool keeps_tags(const Board& board) {
    if (kept_tags_.empty()) return true;
    rater_->score(game_, board, budget_);
    return kept_tags_.hold(*rater_, game_, board);
  }

  void try_idle(Board rest, Removal removal) {
    if (budget_.stopped() || !may_become(rest, removal, result_.kept_solution)) return;
    if (!plays_as(solver_, game_, rest, play_, budget_).value_or(false) || !keeps_tags(rest)) return;
    result_.board = std::move(rest);
    result_.removals.push_back(std::move(removal));
  }

  void try_padding(std::size_t index) {
    // A piece that the solution does not need stays if this much more of the level is lost with it there.
    constexpr double share_of_a_real_trap = 0.05;
    const Piece piece = result_.board.pieces[index];
    if (piece.kind == PieceKind::object || budget_.stopped()) return;
    if (!PaddingTest(solver_, game_, budget_).is_padding(result_.board, *play_.length, index)) return;
    Board rest = without_piece(result_.board, index);
    Removal removal{game_.about().type_of(piece).noun, {piece.cells.begin(), piece.cells.end()}};
    std::optional<Moves> kept = result_.kept_solution;
    if (kept) kept = without_moves_of(piece, *kept);
    const Moves shortest = without_moves_of(piece, solver_.solve(game_, result_.board, budget_).moves);
    if (!may_become(rest, removal, kept) || !replay(game_, rest, shortest).wins()) return;
    const std::optional<Play> play = measure_play(solver_, game_, rest, budget_);
    if (!play || play->metrics.dead_share() < play_.metrics.dead_share() - share_of_a_real_trap) return;
    if (!keeps_tags(rest)) return;
    play_ = *play;
    result_.board = std::move(rest);
    result_.kept_solution = std::move(kept);
    result_.removals.push_back(std::move(removal));
  }

  Solver& solver_;
  const Game& game_;
  const FreeCells& free_;
  const Budget& budget_;
  Polished result_;
  Play play_;
  /// Only where tags are required.
  std::optional<Rater> rater_;
  KeptTags kept_tags_;
};

}  // namespace

std::optional<Polished> polish(Solver& solver, const Game& game, const Board& board, const FreeCells& free,
                               const Budget& budget, const std::optional<Moves>& solution,
                               const std::vector<std::string>& required_tags) {
  const std::optional<Play> play = measure_play(solver, game, board, budget);
  if (!play || !play->length) return std::nullopt;
  Polished start{.board = board};
  if (solution && replay(game, board, *solution).wins()) start.kept_solution = solution;
  return Polisher(solver, game, free, budget, std::move(start), *play, required_tags).run();
}

}  // namespace levelsmith::generation
