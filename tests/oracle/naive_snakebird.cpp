#include "oracle/naive_snakebird.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace levelsmith::oracle {
namespace {

using Thing = NaiveSnakebird::Thing;

bool covers(const std::vector<Cell>& cells, Cell cell) {
  return std::ranges::find(cells, cell) != cells.end();
}

std::optional<std::size_t> thing_at(const NaiveSnakebird::State& state, Cell cell) {
  for (std::size_t i = 0; i < state.things.size(); ++i) {
    if (covers(state.things[i].cells, cell)) return i;
  }
  return std::nullopt;
}

void slide(Thing& thing, Direction direction) {
  for (Cell& cell : thing.cells) cell = neighbour(cell, direction);
}

std::string spelt(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) text += {static_cast<char>(cell.row), static_cast<char>(cell.col)};
  return text;
}

}  // namespace

NaiveSnakebird::State NaiveSnakebird::start() const {
  State state;
  for (const Piece& piece : board_->pieces) {
    if (piece.kind == PieceKind::item) {
      state.fruit.push_back(piece.cells.front());
    } else {
      state.things.push_back(
          {piece.kind == PieceKind::actor, piece.id, {piece.cells.begin(), piece.cells.end()}});
    }
  }
  return state;
}

std::vector<int> NaiveSnakebird::actors(const State& state) {
  std::vector<int> ids;
  for (const Thing& thing : state.things) {
    if (thing.is_bird) ids.push_back(thing.id);
  }
  return ids;
}

std::string NaiveSnakebird::key(const State& state) {
  std::vector<std::string> parts;
  parts.reserve(state.things.size());
  for (const Thing& thing : state.things) parts.push_back((thing.is_bird ? 's' : 'b') + spelt(thing.cells));
  std::ranges::sort(parts);
  std::string text = spelt(state.fruit);
  for (const std::string& part : parts) text += part;
  return text;
}

Outcome NaiveSnakebird::play(State& state, Move move) const {
  const auto mover =
      std::ranges::find_if(state.things, [&](const Thing& t) { return t.is_bird && t.id == move.actor; });
  if (mover == state.things.end()) return Outcome::refused;
  const Cell target = neighbour(mover->cells.front(), direction_of(move));
  if (tile(target) == '\0' || tile(target) == '#' || covers(mover->cells, target)) return Outcome::refused;
  if (tile(target) == '|') return Outcome::lost;

  const std::vector<Thing> before = portals_.empty() ? std::vector<Thing>{} : state.things;
  if (thing_at(state, target) &&
      !(pushing_ && push(state, mover - state.things.begin(), direction_of(move)))) {
    return Outcome::refused;
  }
  mover->cells.insert(mover->cells.begin(), target);
  if (std::erase(state.fruit, target) == 0) mover->cells.pop_back();
  return sink(state) ? settle(state, triggers(before, state)) : Outcome::lost;
}

bool NaiveSnakebird::takes_a_thing(const State& state, Cell cell) const {
  return tile(cell) != '\0' && tile(cell) != '#' && tile(cell) != '|' && !covers(state.fruit, cell);
}

bool NaiveSnakebird::push(State& state, std::size_t pusher, Direction direction) const {
  const std::vector<Cell>& body = state.things[pusher].cells;
  std::vector<std::size_t> pushed{thing_at(state, neighbour(body.front(), direction)).value_or(pusher)};
  for (std::size_t i = 0; i < pushed.size(); ++i) {
    for (const Cell cell : state.things[pushed[i]].cells) {
      const Cell ahead = neighbour(cell, direction);
      if (!takes_a_thing(state, ahead)) return false;
      const auto other = thing_at(state, ahead);
      if (!other || ahead == body.back()) continue;
      if (*other == pusher) return false;
      if (std::ranges::find(pushed, *other) == pushed.end()) pushed.push_back(*other);
    }
  }
  for (const std::size_t thing : pushed) slide(state.things[thing], direction);
  return true;
}

NaiveSnakebird::Triggers NaiveSnakebird::triggers(const std::vector<Thing>& before,
                                                  const State& after) const {
  Triggers found;
  for (const Cell portal : portals_) {
    for (std::size_t i = 0; i < after.things.size(); ++i) {
      if (covers(after.things[i].cells, portal) && !covers(before[i].cells, portal))
        found.emplace_back(i, portal);
    }
  }
  return found;
}

void NaiveSnakebird::jump(State& state, std::size_t thing, Cell portal) const {
  const Cell other = portal == portals_[0] ? portals_[1] : portals_[0];
  std::vector<Cell> landing = state.things[thing].cells;
  for (Cell& cell : landing) {
    cell = {cell.row + other.row - portal.row, cell.col + other.col - portal.col};
    if (!takes_a_thing(state, cell) || thing_at(state, cell).value_or(thing) != thing) return;
  }
  state.things[thing].cells = landing;
}

std::vector<bool> NaiveSnakebird::held(const State& state) const {
  std::vector<bool> is_held(state.things.size());
  const auto holds = [&](const Thing& thing, Cell under) {
    const auto other = thing_at(state, under);
    return tile(under) == '#' || covers(state.fruit, under) || (tile(under) == '|' && !thing.is_bird) ||
           (other && is_held[*other]);
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t i = 0; i < state.things.size(); ++i) {
      for (const Cell cell : state.things[i].cells) {
        if (!is_held[i] && holds(state.things[i], neighbour(cell, Direction::down)))
          is_held[i] = changed = true;
      }
    }
  }
  return is_held;
}

bool NaiveSnakebird::sink(State& state) const {
  for (Thing& thing : state.things) {
    if (std::ranges::none_of(thing.cells, [&](Cell cell) { return tile(cell) == '~'; })) continue;
    if (thing.is_bird) return false;
    thing.cells.clear();
  }
  return true;
}

/// A block that has left the board keeps its place in the list, without cells, until the triggers are used.
Outcome NaiveSnakebird::settle(State& state, Triggers pending) const {
  std::set<std::string> after_jumps;
  for (bool dropped = true; dropped;) {
    if (pending.size() == 1) {
      jump(state, pending[0].first, pending[0].second);
      if (!sink(state)) return Outcome::lost;
      if (!after_jumps.insert(key(state)).second) return Outcome::lost;
    }
    std::erase_if(state.things, [&](const Thing& thing) {
      return thing.cells.empty() ||
             (thing.is_bird && state.fruit.empty() && tile(thing.cells.front()) == 'X');
    });
    if (std::ranges::none_of(state.things, &Thing::is_bird)) return Outcome::won;

    const std::vector<Thing> before = portals_.empty() ? std::vector<Thing>{} : state.things;
    const std::vector<bool> is_held = held(state);
    dropped = false;
    for (std::size_t i = 0; i < state.things.size(); ++i) {
      Thing& thing = state.things[i];
      if (is_held[i]) continue;
      dropped = true;
      slide(thing, Direction::down);
      if (std::ranges::none_of(thing.cells,
                               [&](Cell cell) { return tile(cell) == '\0' || tile(cell) == '|'; }))
        continue;
      if (thing.is_bird) return Outcome::lost;
      thing.cells.clear();
    }
    if (!sink(state)) return Outcome::lost;
    pending = triggers(before, state);
  }
  return Outcome::playing;
}

}  // namespace levelsmith::oracle
