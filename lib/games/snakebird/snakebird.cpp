#include "games/snakebird/snakebird.hpp"

#include "games/snakebird/text/board_text.hpp"

namespace levelsmith::snakebird {

namespace {

Declaration declare_snakebird(bool classic) {
  Declaration about{
      .name = classic ? "snakebird-classic" : "snakebird",
      .title = classic ? "Snakebird Classic" : "Snakebird",
      .tiles = {{air, "air", Role::empty},
                {ground, "ground", Role::wall},
                {spike, "spike", Role::hazard},
                {.character = fruit_glyph, .noun = "fruit", .items = {0}},
                {.character = exit, .noun = "exit", .role = Role::goal, .is_unique = !classic}},
      .actors = {{"bird"}},
      .objects = {{.noun = "block", .is_used = classic}},
      .items = {{"fruit"}},
      .walled_sides = {Direction::down},
      .rules =
          {{{"......", ">>R.@X", "######"},
            "Move a bird's head up, down, left or right, and its body follows. Each fruit makes it one cell "
            "longer. Once all the fruit is eaten, get every bird's head to the star."},
           {{".>>G..", ".#...X", ".#||.#"},
            "After each move a bird falls, unless part of it rests on ground, on a fruit or on something "
            "that does. Spikes and the sea are fatal. The sides and the top of the board block the way."}},
      .mechanics = mechanics(classic),
      .event_names = {"fall", "push", "teleport", "teamwork", "rest-on-fruit", "eat", "carry"},
      .counts = {{"birds", "How many birds"},
                 {"bird-length", "How many cells each bird starts with"},
                 {"fruit", "How many fruit"},
                 {"blocks", "How many blocks, in snakebird-classic"},
                 {"portals", "In snakebird-classic: 0 for none, 1 or 2 for the pair"}},
      .max_side = max_side,
      .has_open_edges = classic,
      .stubborn_difficulty = 64,
      .look_ahead = 2,
      .is_told_by_tiles = true,
  };
  if (!classic) {
    about.rules.push_back({{".>B...", ">R...X", "##..##"},
                           "Any bird may move next. Birds can stand on one another, but they cannot push, "
                           "and none can enter the cell that its own tail is in."});
    return about;
  }
  about.rules.push_back({{"......", ">B0..X", "###|##"},
                         "Any bird may move next, and push other birds and blocks. A block falls too, but "
                         "spikes hold it up, and losing it in the sea does no harm."});
  about.rules.push_back({{"....O.", ">YO..X", "##..##"},
                         "Whatever newly touches a portal jumps to the other one, keeping its shape, if "
                         "there is room for it there."});
  about.tiles.push_back({.character = portal, .noun = "portal", .is_rare = true});
  about.tiles.push_back({.character = water, .noun = "water", .role = Role::hazard, .is_rare = true});
  return about;
}

}  // namespace

Snakebird::Snakebird(bool classic) : Game(declare_snakebird(classic)), classic_(classic) {
  parts = {make_notation(*this), make_inspector(*this), make_designer(*this), make_artist(*this)};
}

const Snakebird& game(bool classic) {
  static const Snakebird contest(false);
  static const Snakebird commercial(true);
  return classic ? commercial : contest;
}

}  // namespace levelsmith::snakebird
