#include "games/puzzlescript/game/lint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/rating/rater.hpp"
#include "engine/search/solver.hpp"
#include "games/puzzlescript/fast/expander.hpp"

namespace levelsmith::puzzlescript {
namespace {

class ScriptCheck {
 public:
  ScriptCheck(const ScriptGame& game, const Budget& budget)
      : game_(game), script_(game.script()), budget_(budget), may_match_(script_.rule_lines.size()) {
    // What shows only beyond this is not worth the wait.
    constexpr std::uint64_t most_states = 300'000;
    budget_.max_states = std::min(budget.max_states, most_states);
  }

  Diagnostics run() {
    for (const Mistake& mistake : script_.warnings)
      findings_.push_back({Severity::warning, "script-warning", mistake.cause, mistake.line, 1});
    for (std::size_t index = 0; index < script_.levels.size() && !budget_.stopped(); ++index) survey(index);
    if (!budget_.stopped() && !script_.levels.empty()) check_rules();
    check_order();
    std::ranges::stable_sort(findings_, {}, &Diagnostic::line);
    return std::move(findings_);
  }

 private:
  struct Rated {
    std::size_t level;
    double difficulty;
  };

  void survey(std::size_t index) {
    const Board board = game_.level(index);
    const Flaws flaws = game_.inspector().inspect(board);
    if (has_fatal(flaws)) return may_match_.assign(may_match_.size(), true);
    const std::shared_ptr<const Stage> stage = game_.stage(board);
    if (stage->start->ending.kind != Ending::Kind::playing) return note(stage->matched_at_start);
    Sightings seen{.matched = stage->matched_at_start};
    const StateGraph& graph = rater_.solver().explore(*make_expander(stage->program(), &seen), budget_);
    const bool is_complete = graph.is_complete();
    note(seen.matched);
    if (seen.refusal) {
      findings_.push_back({Severity::error, "bad-script",
                           fmt::format("in level {}, {}", index + 1, seen.refusal->cause), seen.refusal->line,
                           1});
    }
    if (seen.has_endless_move) find_endless_moves(index, *stage, graph);
    if (is_complete) {
      survey_decoration(*stage);
    } else {
      trust_rules_of(*stage->program());
    }
    if (!is_complete || !flaws.empty()) return;
    if (const auto difficulty = rater_.score(game_, board, budget_).difficulty)
      rated_.push_back({index, *difficulty});
  }

  void note(const std::vector<bool>& lines) {
    for (std::size_t line = 0; line < lines.size(); ++line)
      may_match_[line] = may_match_[line] || lines[line];
  }

  /// Searches leave out the rules that only decorate, so it takes a larger one to see those match.
  void survey_decoration(const Stage& stage) {
    const std::vector<bool>& decorating = stage.program()->decorating;
    if (std::ranges::equal(decorating, may_match_, std::less_equal{})) return;
    const auto program =
        std::make_shared<const Program>(game_.rules(), stage.start->position, Decoration::kept);
    Sightings seen;
    const bool is_complete = rater_.solver().explore(*make_expander(program, &seen), budget_).is_complete();
    note(seen.matched);
    note(is_complete ? program->decorating : decorating);
  }

  void trust_rules_of(const Program& program) {
    note(program.decorating);
    for (const std::vector<GroupCode>& phase : program.phases) {
      for (const GroupCode& group : phase) {
        for (const RuleCode& rule : group.rules) may_match_[rule.source] = true;
      }
    }
  }

  /// The fast engine does not know which rule is at fault, so the plain one tries the moves that lose.
  void find_endless_moves(std::size_t level, const Stage& stage, const StateGraph& graph) {
    Interpreter interpreter(game_.rules());
    for (std::uint32_t state = 0; state < graph.expanded() && !budget_.stopped(); ++state) {
      for (std::uint32_t moves = graph.moves[state].losing; moves != 0; moves &= moves - 1) {
        const int control = std::countr_zero(moves);
        Position position = stage.program()->unpack(graph.key_of(state).data());
        const Ending ending = interpreter.press(position, control_keys[control]);
        if (ending.kind != Ending::Kind::endless) continue;
        if (!endless_lines_.insert(ending.line).second) return;
        Moves way = moves_to(stage.board, graph, state);
        way.emplace_back(0, control);
        findings_.push_back({Severity::error, "endless-again",
                             fmt::format("this rule's 'again' never ends in level {}, after the moves {}",
                                         level + 1, game_.notation().write_moves(stage.board, way)),
                             ending.line, 1});
        return;
      }
    }
  }

  [[nodiscard]] Moves moves_to(const Board& board, const StateGraph& graph, std::uint32_t last) const {
    std::vector<std::uint32_t> parents(graph.state_count);
    for (std::uint32_t state = last; state-- > 0;) {
      for (const std::uint32_t next : graph.successors(state)) parents[next] = state;
    }
    std::vector<std::uint32_t> path;
    for (std::uint32_t state = last; state != 0; state = parents[state]) path.push_back(state);
    std::ranges::reverse(path);
    const auto playthrough = game_.play(board);
    Moves moves;
    moves.reserve(path.size());
    for (const std::uint32_t state : path) moves.push_back(playthrough->follow(graph.key_of(state)));
    return moves;
  }

  void check_rules() {
    for (std::size_t line = 0; line < may_match_.size(); ++line) {
      if (may_match_[line]) continue;
      const RuleLine& rule = script_.rule_lines[line];
      findings_.push_back({Severity::warning, "unused-rule",
                           fmt::format("the rule {} never fires in any level", rule.name), rule.line, 1});
    }
  }

  /// Takes out the level that is far from the most others, until none is far from half of those on one side.
  void check_order() {
    constexpr double far = 35;
    while (true) {
      const Rated* worst = nullptr;
      std::ptrdiff_t most = 1;
      bool is_early = false;
      for (auto level = rated_.begin(); level != rated_.end(); ++level) {
        const auto easier = std::count_if(level + 1, rated_.end(), [&](Rated later) {
          return later.difficulty + far <= level->difficulty;
        });
        const auto harder = std::count_if(rated_.begin(), level, [&](Rated earlier) {
          return earlier.difficulty >= level->difficulty + far;
        });
        const auto count = std::max(2 * easier >= rated_.end() - level ? easier : 0,
                                    2 * harder > level - rated_.begin() ? harder : 0);
        if (count <= most) continue;
        worst = &*level;
        most = count;
        is_early = count == easier;
      }
      if (worst == nullptr) return;
      findings_.push_back({Severity::warning, "out-of-order",
                           fmt::format("level {} is rated {:.0f}, far {} than {} of the levels {} it",
                                       worst->level + 1, worst->difficulty, is_early ? "harder" : "easier",
                                       most, is_early ? "after" : "before"),
                           script_.levels[worst->level].line, 1});
      rated_.erase(rated_.begin() + (worst - rated_.data()));
    }
  }

  const ScriptGame& game_;
  const Script& script_;
  Budget budget_;
  Rater rater_;
  /// For each of `Script::rule_lines`. False only where that is proved for the levels so far.
  std::vector<bool> may_match_;
  std::set<int> endless_lines_;
  std::vector<Rated> rated_;
  Diagnostics findings_;
};

}  // namespace

Diagnostics check_script(const ScriptGame& game, const Budget& budget) {
  return ScriptCheck(game, budget).run();
}

}  // namespace levelsmith::puzzlescript
