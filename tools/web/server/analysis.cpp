// What `explain`, `validate` and `polish` say of the board, each sent as soon as it is known.
#include <algorithm>
#include <utility>

#include "engine/design/edit/polish.hpp"
#include "engine/design/validate/validation.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/any_win.hpp"
#include "formats/read/draft.hpp"
#include "output/explanation/explained_level.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

/// The first rating keeps up with the pointer. Even when exact, it may lack a tag whose trial ran out of
/// states, so a second always follows, which stops where a rating would take seconds.
constexpr std::uint64_t first_rating_states = 8'000;
constexpr std::uint64_t second_rating_states = 3'000'000;
/// For a look for any win, before a search that may take minutes.
constexpr std::uint64_t quick_win_states = 300'000;
constexpr std::uint64_t idle_check_states = 40'000;

Budget limited(Budget budget, std::uint64_t states) {
  budget.max_states = std::min(budget.max_states, states);
  return budget.started();
}

/// A finding about a board that is in no file names its cell in words, which become a number here.
Json findings_json(const Diagnostics& findings, Size size) {
  Json list = Json::array();
  for (const Diagnostic& finding : findings) {
    if (finding.code == "over-budget") continue;
    Json json{{"severity", finding.severity == Severity::error ? "error" : "warning"},
              {"code", finding.code},
              {"message", finding.message}};
    for (Cell cell{0, finding.caret}; cell.row < size.rows; ++cell.row) {
      const std::string words = " (" + describe(cell) + ")";
      const std::size_t at = finding.message.rfind(words);
      if (at == std::string::npos) continue;
      json["cell"] = size.index(cell);
      json["message"] = std::string(finding.message).erase(at, words.size());
    }
    list.push_back(std::move(json));
  }
  return list;
}

/// For each move: where its mover stood, the cell that it made for, and where it came to rest.
Json trail_json(const Level& level, const Moves& moves) {
  const Size size = level.board.size;
  const auto playthrough = level.game->play(level.board);
  const auto place_of = [&](int actor, Cell otherwise) {
    for (const Element& mover : level.game->inspector().actors(playthrough->position())) {
      if (mover.id == actor) return mover.cells.front();
    }
    return otherwise;
  };
  Json trail = Json::array();
  for (const Move move : moves) {
    const Cell from = place_of(move.actor, {});
    const Cell next = target_of(from, move);
    playthrough->play(move);
    trail.push_back({size.index(from), size.index(next), size.index(place_of(move.actor, next))});
  }
  return trail;
}

class Analysis {
 public:
  explicit Analysis(const Call& call) : call_(call) {
    entry_.level = level_from(call.request, call.workbench.catalog);
  }

  void run() {
    inspect_entry(entry_);
    news_["findings"] = findings_json(entry_.diagnostics, level_.board.size);
    if (!entry_.playable) return tell_answer({});
    if (level_.game->inspector().why_unsolvable(level_.board)) {
      tell_answer({.status = Status::unsolvable});
      return check();
    }
    rate(first_rating_states);
    if (status_ == Status::over_budget) find_quick_win();
    if (is_unsettled(status_)) solve();
    if (is_unsettled(status_)) return;
    if (status_ != Status::solved) return check();
    const Metrics metrics = rate(second_rating_states);
    check();
    if (metrics.exact && metrics.states <= idle_check_states) find_idle_cells();
  }

 private:
  /// With what was held back, as each message costs the page a frame.
  void tell(const Json& news) {
    news_.update(news);
    if (!call_.budget.stopped()) call_.send(std::exchange(news_, Json::object()));
  }

  void tell_answer(const Answer& answer) {
    if (status_ == Status::solved) return tell(Json::object());
    status_ = answer.status;
    win_ = answer.moves;
    tell({{"answer",
           {{"status", name_of(answer.status)},
            {"length", answer.best_length()},
            {"moves", moves_json(answer.moves)},
            {"trail", answer.moves.empty() ? Json::array() : trail_json(level_, answer.moves)}}},
          {"progress", {{"bound", answer.reached.lower_bound}, {"states", answer.reached.states}}}});
  }

  Metrics rate(std::uint64_t states) {
    const Budget budget = limited(call_.budget, states);
    const Model& model = call_.workbench.model;
    const ExplainedLevel explained{level_, "",
                                   status_ == Status::solvable
                                       ? explain(rater_, level_, budget, model, win_)
                                       : explain(rater_, *level_.game, level_.board, budget, model)};
    const Rating& rating = explained.explanation.rating;
    news_["rating"] = explanation_json(explained);
    tell_answer(rating.answer);
    return rating.metrics;
  }

  void find_quick_win() {
    const Answer found =
        find_any_win(*level_.game, level_.board, limited(call_.budget, quick_win_states), given_win(level_));
    if (found.status != Status::solvable) return;
    tell_answer(found);
    rate(first_rating_states);
    if (status_ == Status::solvable) check(first_rating_states);
  }

  void solve() {
    Budget budget = call_.budget.started();
    budget.on_progress = [this](const SearchProgress& progress) {
      tell({{"progress", {{"bound", progress.lower_bound}, {"states", progress.states}}}});
    };
    Solver solver;
    tell_answer(best_answer(solver, *level_.game, level_.board, budget, Want::moves, win_));
  }

  void check(std::uint64_t states = second_rating_states) {
    const Validation validation =
        check_level(rater_.solver(), entry_, {.show_solutions = true}, limited(call_.budget, states));
    tell({{"findings", findings_json(validation.findings, level_.board.size)}});
  }

  void find_idle_cells() {
    const auto polished = generation::polish(
        rater_.solver(), *level_.game, level_.board, FreeCells(level_.board.size),
        limited(call_.budget, 2 * idle_check_states), level_.given_solution, level_.required_tags);
    if (!polished) return;
    Json cells = Json::array();
    for (const generation::Removal& removal : polished->removals) {
      for (const Cell cell : removal.cells) cells.push_back(level_.board.size.index(cell));
    }
    tell({{"idle", std::move(cells)}});
  }

  const Call& call_;
  Entry entry_;
  const Level& level_ = entry_.level;
  Json news_ = Json::object();
  Rater rater_;
  Status status_ = Status::invalid;
  /// The best that has been told.
  Moves win_;
};

}  // namespace

Json route::analyse(const Call& call) {
  if (!call.budget.stopped()) Analysis(call).run();
  return {{"stopped", call.budget.stopped()}};
}

}  // namespace levelsmith::web
