#include "games/puzzlescript/plain/interpreter.hpp"

#include <algorithm>
#include <bit>

namespace levelsmith::puzzlescript {

void Interpreter::begin_move() {
  turns_.matched.assign(turns_.matched.size(), false);
  turns_.work = 0;
  checkpoint_.reset();
}

Ending Interpreter::start(Position& position) {
  begin_move();
  restart_ = Ending::Kind::restarted;
  const Ending ending = run_start_rules(position);
  resume(position);
  return ending;
}

void Interpreter::resume(const Position& start) {
  restart_ = meets_win_conditions(rules_.script, start) ? Ending::Kind::won : Ending::Kind::restarted;
}

Ending Interpreter::run_start_rules(Position& position) {
  if (!rules_.script.prelude.runs_rules_on_start) return {};
  const Position before = position;
  // This turn can neither win nor restart, but those that `again` adds can.
  const Orders orders = turns_.play(position, still);
  if (orders.cancel != 0) position = before;
  if (orders.cancel != 0 || orders.restart != 0) return {};
  if (orders.checkpoint != 0) checkpoint_ = position;
  return orders.again != 0 && differ(before, position) ? run_again(position, orders.again, nullptr)
                                                       : Ending{};
}

Ending Interpreter::press(Position& position, Way key, std::vector<Position>* frames) {
  using enum Ending::Kind;
  begin_move();
  if (key == action && !rules_.script.prelude.has_action) return {unchanged};
  const Position before = position;
  const Orders orders = turns_.play(position, key);
  if (orders.cancel != 0 ||
      (rules_.script.prelude.requires_player_movement && player_stayed(before, position))) {
    position = before;
    return {cancelled, orders.cancel};
  }
  if (frames != nullptr && position != before) frames->push_back(position);
  if (orders.restart != 0) return {restart_, orders.restart};
  if (orders.win != 0 || meets_win_conditions(rules_.script, position)) return {won, orders.win};
  if (orders.checkpoint != 0) checkpoint_ = position;
  const Ending ending =
      orders.again != 0 && differ(before, position) ? run_again(position, orders.again, frames) : Ending{};
  return ending.kind == playing && position == before ? Ending{unchanged} : ending;
}

Ending Interpreter::run_again(Position& position, int line, std::vector<Position>* frames) {
  using enum Ending::Kind;
  // Brent's method: a cycle comes back to the position at the last power of two.
  Position landmark = position;
  for (unsigned turn = 1; turn <= max_again_turns; ++turn) {
    const Position before = position;
    const Orders orders = turns_.play(position, still);
    if (orders.cancel != 0) {
      position = before;
      return {};
    }
    const bool has_changed = differ(before, position);
    if (frames != nullptr && position != before) frames->push_back(position);
    if (orders.restart != 0) return {restart_, orders.restart};
    if (orders.win != 0 || (has_changed && meets_win_conditions(rules_.script, position)))
      return {won, orders.win};
    if (orders.checkpoint != 0) checkpoint_ = position;
    if (orders.again == 0 || !has_changed) return {};
    line = orders.again;
    if (!differ(landmark, position)) return {endless, line};
    if (std::has_single_bit(turn)) landmark = position;
  }
  return {endless, line};
}

bool Interpreter::player_stayed(const Position& before, const Position& after) const {
  const Thing& player = rules_.script.player;
  bool has_player = false;
  for (int cell = 0; cell < before.cells(); ++cell) {
    if (!before.holds(cell, player)) continue;
    if (std::ranges::none_of(player.tests, [&](const Test& test) { return after.passes(cell, test); }))
      return false;
    has_player = true;
  }
  return has_player;
}

bool Interpreter::differ(const Position& one, const Position& other) const {
  for (std::size_t index = 0; index < one.values.size(); ++index) {
    if (one.values[index] == other.values[index]) continue;
    const std::vector<Value>& classes = rules_.counted[index % one.slots];
    if (classes[one.values[index]] != classes[other.values[index]]) return true;
  }
  return false;
}

}  // namespace levelsmith::puzzlescript
