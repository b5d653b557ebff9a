#include <algorithm>
#include <set>

#include "engine/graph/state_graph.hpp"
#include "engine/search/solver.hpp"
#include "games/puzzlescript/fast/expander.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Whether a rule of that name matches in some move from a state of the shortest solution, as a needed one
/// must.
bool is_used_on_shortest_way(const ScriptGame& game, const std::shared_ptr<const Program>& program,
                             const SolvedGraph& solved, const std::string& name) {
  const std::size_t words = solved.graph.key_of(0).size();
  std::vector<std::uint64_t> keys;
  for (const std::uint32_t state : solved.shortest)
    std::ranges::copy(solved.graph.key_of(state), std::back_inserter(keys));
  std::vector<MoveSets> sets(solved.shortest.size());
  std::vector<std::uint64_t> successors(keys.size() * control_keys.size());
  const std::unique_ptr<Machine> machine = make_machine(*program);
  machine->expand(keys.data(), sets.size(), words, sets.data(), successors.data());
  Sightings seen;
  machine->add_to(seen);
  for (std::size_t line = 0; line < seen.matched.size(); ++line) {
    if (seen.matched[line] && game.script().rule_lines[line].name == name) return true;
  }
  return false;
}

/// A win that avoids the rules plays the same once they cancel the move, so a search without one is a proof.
bool needs_rules_named(const ScriptGame& game, const SolvedGraph& solved, const std::string& name) {
  const std::shared_ptr<const Program> program = game.stage(solved.board)->program();
  if (!is_used_on_shortest_way(game, program, solved, name)) return false;
  auto without = std::make_shared<Program>(*program);
  for (std::vector<GroupCode>& phase : without->phases) {
    for (GroupCode& group : phase) {
      for (RuleCode& rule : group.rules)
        rule.commands.cancel = rule.commands.cancel || game.script().rule_lines[rule.source].name == name;
    }
  }
  Solver solver;
  // It may have more states, where the rules now cut an `again` short.
  const StateGraph& graph = solver.explore(*make_expander(without),
                                           {.max_states = solved.graph.state_count + std::uint64_t{10'000}});
  return graph.is_complete() && std::ranges::all_of(std::span(graph.moves.data(), graph.moves.size()),
                                                    [](const MoveSets& moves) { return moves.winning == 0; });
}

}  // namespace

std::vector<Mechanic> make_mechanics(const ScriptGame* game, const Compiled& compiled) {
  std::set<std::string_view> named;
  for (const RuleLine& rule : compiled.rules.script.rule_lines) {
    if (rule.is_named) named.insert(rule.name);
  }
  std::vector<Mechanic> mechanics;
  for (std::size_t index = 0; index < compiled.tags.size(); ++index) {
    const std::string* const name = &compiled.essence.rule_names[index];
    mechanics.push_back(
        {.tag = compiled.tags[index],
         .proof = [game, name](const SolvedGraph& solved) { return needs_rules_named(*game, solved, *name); },
         .in_lessons = named.contains(*name) ? Mechanic::InLessons::shunned : Mechanic::InLessons::ignored,
         .meaning = compiled.meanings[index]});
  }
  return mechanics;
}

}  // namespace levelsmith::puzzlescript
