#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/game/declaration.hpp"
#include "engine/graph/answer.hpp"

namespace levelsmith {

struct AnyExpander;
class Artist;
class Designer;
class Evaluator;
class FileFormat;
class Heuristic;
class Inspector;
class Notation;

/// One puzzle game. It has no state. A game must give a declaration, its rules, an evaluator and an artist.
/// Apart from the notation and the inspector, its parts take only boards without a fatal flaw.
class Game {
 public:
  explicit Game(Declaration declaration);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  [[nodiscard]] const Declaration& about() const { return about_; }
  [[nodiscard]] std::string_view name() const { return about_.name; }

  /// The rules, for people: see `RuledPlaythrough`.
  [[nodiscard]] virtual std::unique_ptr<Playthrough> play(const Board& board) const = 0;
  /// The same rules, for the searches: see `RulesExpander`.
  [[nodiscard]] virtual std::unique_ptr<AnyExpander> expander(const Board& board) const = 0;
  /// The player's sense of progress. The board must outlast it.
  [[nodiscard]] virtual std::unique_ptr<Evaluator> evaluator(const Board& board) const = 0;

  /// Where many moves make one decision, the graph of decisions, less those that are plainly lost. The
  /// rating, the evaluator and the mechanics then read that graph in place of the graph of moves. By default
  /// null.
  [[nodiscard]] virtual std::unique_ptr<AnyExpander> decision_expander(const Board& board) const;

  /// A search of the game's own, which is quicker than the general one. Empty to leave the board to that.
  [[nodiscard]] virtual std::optional<Answer> solve(const Board& board, const Budget& budget,
                                                    Want want) const;
  /// A search of the game's own for a win of any length, on the threads of the current task arena. It answers
  /// `solvable` with a lower bound, `unsolvable` or `over_budget`. Empty to leave the board to the general
  /// one.
  [[nodiscard]] virtual std::optional<Answer> find_win(const Board& /*board*/,
                                                       const Budget& /*budget*/) const {
    return std::nullopt;
  }
  /// A win that is no longer than the one given. It ends when it finds no more to gain, or at the budget.
  /// Empty to leave the win to the general method.
  [[nodiscard]] virtual std::optional<Moves> shorten(const Board& /*board*/, const Moves& /*win*/,
                                                     const Budget& /*budget*/) const {
    return std::nullopt;
  }
  /// A win with the fewest decisions, which the answer's length and bounds count in place of moves. Empty for
  /// a game that has no such measure.
  [[nodiscard]] virtual std::optional<Answer> solve_decisions(const Board& /*board*/,
                                                              const Budget& /*budget*/) const {
    return std::nullopt;
  }
  /// For the general search of large levels; by default null.
  [[nodiscard]] virtual std::unique_ptr<Heuristic> heuristic(const Board& board) const;
  /// What happens in each move, up to one that is refused or loses. By default, as the evaluator tells.
  [[nodiscard]] virtual std::vector<Events> events(const Board& board, std::span<const Move> moves) const;
  /// The one board that stands for all that are the same puzzle; by default, as the declared symmetry says.
  [[nodiscard]] virtual Board canonical(const Board& board) const;

  /// For each cell, row by row, the sorted names of all that is there. Empty for a game that names none.
  [[nodiscard]] virtual std::vector<std::vector<std::string>> objects_in(const Board& /*board*/) const {
    return {};
  }

  /// The module of the web player that plays it, which games that are made at run time may share.
  [[nodiscard]] virtual std::string_view module_name() const { return name(); }
  /// What such a module has to be told of this game, as JSON; by default nothing.
  [[nodiscard]] virtual std::string module_data() const { return {}; }

  /// The file formats that only this game has.
  [[nodiscard]] virtual std::span<const FileFormat* const> formats() const { return {}; }

  [[nodiscard]] const Notation& notation() const { return *parts.notation; }
  [[nodiscard]] const Inspector& inspector() const { return *parts.inspector; }
  [[nodiscard]] const Designer& designer() const { return *parts.designer; }
  [[nodiscard]] const Artist& artist() const { return *parts.artist; }

 private:
  Declaration about_;

 protected:
  /// A game's constructor replaces those whose defaults do not suit it.
  struct {
    std::shared_ptr<const Notation> notation;
    std::shared_ptr<const Inspector> inspector;
    std::shared_ptr<const Designer> designer;
    std::shared_ptr<const Artist> artist;
  } parts;
};

using Games = std::span<const Game* const>;

/// Null for an unknown name.
const Game* find_game(Games games, std::string_view name);

/// Sixteen hex digits, equal for boards that are the same puzzle. Databases keep them, so they never change.
std::string level_id(const Game& game, const Board& board);

}  // namespace levelsmith
