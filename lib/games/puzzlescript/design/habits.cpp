#include "games/puzzlescript/design/habits.hpp"

#include <map>

#include "engine/game/inspector.hpp"
#include "games/puzzlescript/design/terrain.hpp"

namespace levelsmith::puzzlescript {
namespace {

const Part& part_of_item(const ScriptGame& game, int item) {
  return game.essence().parts[game.cast().object_of(item)];
}

/// A room with one of each object that matters.
Sketch made_up_level(const ScriptGame& game) {
  constexpr Size size{7, 7};
  Sketch sketch(Board{size, std::string(size.area(), ' ')});
  const Declaration& about = game.about();
  const auto wall = std::ranges::find(about.tiles, Role::wall, &Tile::role);
  std::vector<const Tile*> pieces;
  for (const Tile& tile : about.tiles) {
    const bool is_second_player =
        tile.role == Role::player && std::ranges::count(pieces, Role::player, &Tile::role) > 0;
    if (tile.items.size() == 1 && !tile.is_rare && tile.role != Role::wall && !is_second_player)
      pieces.push_back(&tile);
  }
  for (int index = 0; index < size.area(); ++index) {
    if (sketch.is_on_edge(size.cell(index))) {
      if (wall != about.tiles.end()) sketch.cells[index] = wall->items;
    } else if (index % 2 == 0 && !pieces.empty()) {
      sketch.cells[index] = pieces.back()->items;
      pieces.pop_back();
    }
  }
  return sketch;
}

void learn_counts(const ScriptGame& game, Habits& habits) {
  std::map<std::vector<int>, Items> by_counts;
  for (int item = 0; item < std::ssize(habits.kinds); ++item) {
    const Part& part = part_of_item(game, item);
    Habits::Kind& kind = habits.kinds[item];
    std::vector<int> counts;
    std::size_t paved = 0;
    for (const Sketch& level : habits.levels) {
      counts.push_back(level.count(item));
      paved += counts.back() > std::max(8, level.size.area() / 6) ? 1 : 0;
    }
    const auto uses = counts.size() - std::ranges::count(counts, 0);
    const bool is_background =
        game.about().items[item].layer == game.script().objects[game.script().background].layer;
    kind.is_terrain =
        !part.is_player &&
        (part.stand_in < 0 || (!part.is_wanted && (part.is_wall || is_background)) || 2 * paved > uses);
    kind.is_wall = part.is_wall;
    kind.stand_in = part.stand_in;
    const bool is_constant =
        std::ranges::count(counts, counts.front()) == std::ssize(counts) && counts.front() > 0;
    // One or two levels say little.
    kind.has_fixed_count = is_constant && (part.is_player || counts.size() > 2);
    kind.bundle = {item};
    const bool is_telling = part.is_wanted || uses > 1 || std::ranges::max(counts) > 1;
    if (!kind.is_terrain && !kind.has_fixed_count && uses > 0 && is_telling)
      by_counts[counts].push_back(item);
  }
  for (const auto& [counts, items] : by_counts) {
    for (const int item : items) habits.kinds[item].bundle = items;
  }
}

void learn_ground(Habits& habits) {
  std::map<Items, int> tally;
  for (const Sketch& level : habits.levels) {
    for (const Items& items : level.cells) {
      if (habits.is_terrain(items) && !habits.has_wall(items)) ++tally[items];
    }
  }
  if (!tally.empty())
    habits.floor = std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; })->first;
  int edge = 0;
  int closed = 0;
  for (const Sketch& level : habits.levels) {
    for (int index = 0; index < level.size.area(); ++index) {
      if (!level.is_on_edge(level.size.cell(index))) continue;
      ++edge;
      closed += habits.is_terrain(level.cells[index]) && !habits.is_floor(level.cells[index]) ? 1 : 0;
    }
  }
  habits.has_border = 3 * closed > 2 * edge;
  std::vector<double> shares;
  habits.has_one_size = habits.levels.size() > 2;
  for (const Sketch& level : habits.levels) {
    shares.push_back(room_share(habits, level));
    habits.has_one_size = habits.has_one_size && level.size == habits.levels.front().size;
  }
  const auto open =
      std::ranges::count_if(habits.levels, [&](const Sketch& level) { return leaks(habits, level); });
  habits.is_enclosed = 4 * open < std::ssize(habits.levels);
  std::ranges::sort(shares);
  // A level needs some walls, though the game's first may have none.
  constexpr double most_room = 0.8;
  habits.usual_room = std::min(most_room, shares[(shares.size() - 1) / 2]);
}

bool has_floor_beside(const Habits& habits, const Sketch& sketch, Cell cell, Direction way) {
  return sketch.size.contains(neighbour(cell, way)) && habits.is_floor(sketch.at(neighbour(cell, way)));
}

void learn_neighbours(Habits& habits) {
  // By chance, about half of all neighbours are floor.
  constexpr int least_sightings = 7;
  std::vector<int> sightings(habits.kinds.size());
  for (Habits::Kind& kind : habits.kinds) kind.needs_neighbour.fill(!kind.is_terrain);
  for (const Sketch& level : habits.levels) {
    for (int index = 0; index < level.size.area(); ++index) {
      for (const int item : level.cells[index]) {
        ++sightings[item];
        for (const Direction way : all_directions) {
          if (has_floor_beside(habits, level, level.size.cell(index), way))
            habits.kinds[item].needs_neighbour[index_of(way)] = false;
        }
      }
    }
  }
  for (std::size_t item = 0; item < sightings.size(); ++item) {
    if (sightings[item] < least_sightings) habits.kinds[item].needs_neighbour = {};
  }
}

void learn_rest(const ScriptGame& game, Habits& habits) {
  std::set<int> restless;
  for (const Sketch& level : habits.levels) {
    restless.merge(restless_items(game, level.board(game.cast().empty_tile())));
    for (const Items& items : level.cells) {
      for (const int item : items) habits.kinds[item].rests = true;
    }
  }
  for (const int item : restless) habits.kinds[item].rests = false;
}

}  // namespace

std::set<int> restless_items(const ScriptGame& game, const Board& board) {
  const Script& script = game.script();
  const Position start = game.stage(board)->start->position;
  Position later = start;
  Interpreter interpreter(game.rules());
  interpreter.resume(start);
  try {
    interpreter.press(later, still);
  } catch (const ScriptError&) {
    later = start;
  }
  const auto stand_in = [&](const Position& position, Cell cell, int layer) {
    const Value value = position.at(position.cell(cell.col, cell.row), object_slot(layer));
    return value == 0 ? -1 : game.essence().parts[script.layers[layer][value - 1]].stand_in;
  };
  std::set<int> items;
  for (const Piece& piece : board.pieces) {
    const int layer = script.objects[game.cast().object_of(piece.type)].layer;
    if (stand_in(start, piece.cells.front(), layer) != stand_in(later, piece.cells.front(), layer))
      items.insert(piece.type);
  }
  return items;
}

Habits::Habits(const ScriptGame& game) : kinds(game.about().items.size()) {
  for (const Symbol& symbol : game.cast().symbols()) spellable.insert(symbol.items);
  constexpr std::size_t most_levels = 100;
  for (std::size_t index = 0; index < game.script().levels.size() && levels.size() < most_levels; ++index) {
    const Board board = game.level(index);
    if (game.inspector().inspect(board).empty()) levels.emplace_back(board);
  }
  if (levels.empty()) levels.push_back(made_up_level(game));
  learn_counts(game, *this);
  learn_ground(*this);
  learn_neighbours(*this);
  learn_rest(game, *this);
}

bool Habits::is_terrain(const Items& items) const {
  return std::ranges::all_of(items, [&](int item) { return kinds[item].is_terrain; });
}

bool Habits::play_alike(const Items& one, const Items& other) const {
  const auto covers = [&](const Items& some, const Items& all) {
    return std::ranges::all_of(some, [&](int item) {
      return kinds[item].stand_in < 0 ||
             std::ranges::any_of(
                 all, [&](int match) { return kinds[match].stand_in == kinds[item].stand_in; });
    });
  };
  return covers(one, other) && covers(other, one);
}

bool Habits::has_wall(const Items& items) const {
  return std::ranges::any_of(items, [&](int item) { return kinds[item].is_wall; });
}

bool Habits::go_together(const Items& items) const {
  return spellable.contains(items) || std::ranges::any_of(spellable, [&](const Items& shown) {
           return std::ranges::includes(shown, items);
         });
}

int Habits::missing_neighbours(const Sketch& sketch) const {
  int missing = 0;
  for (int index = 0; index < sketch.size.area(); ++index) {
    for (const int item : sketch.cells[index]) {
      for (const Direction way : all_directions) {
        if (kinds[item].needs_neighbour[index_of(way)] &&
            has_floor_beside(*this, sketch, sketch.size.cell(index), way))
          ++missing;
      }
    }
  }
  return missing;
}

}  // namespace levelsmith::puzzlescript
