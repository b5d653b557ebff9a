// Plays levels with the C++ engine, for the player's rules to be checked against.
//
//   web_driver random GAME COUNT   random moves on random boards
//   web_driver replays PATH...     the solutions that the levels carry
//   web_driver features            random moves in the tests' PuzzleScript games
//   web_driver scripts FILE...     the same in these games, but for those that are refused
//   web_driver graphs FILE         such a game's levels as scenes of a game that has no module
//
// Each line of output is a board, and for each move its outcome and, unless it fails, the position after it.
// For PuzzleScript a line is a game, with several of those.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/options/level_input.hpp"
#include "engine/core/random.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/write/records.hpp"
#include "games/puzzlescript/game/script_game.hpp"
#include "output/packs/web_scene.hpp"
#include "puzzlescript/features.hpp"
#include "puzzlescript/random_game.hpp"
#include "support/games.hpp"

namespace levelsmith {
namespace {

constexpr std::array outcomes{"playing", "won", "lost", "refused"};

void print_playout(const Game& game, const Board& board, const Moves& moves) {
  const auto playthrough = game.play(board);
  Json steps = Json::array();
  for (const Move move : moves) {
    const Outcome outcome = playthrough->play(move).outcome;
    Json after;
    if (outcome == Outcome::playing || outcome == Outcome::won)
      after =
          std::move(player_board(game, playthrough->position())[board.pieces.empty() ? "tiles" : "pieces"]);
    steps.push_back(
        Json::array({move.actor, move.control, outcomes[static_cast<int>(outcome)], std::move(after)}));
    if (outcome == Outcome::won) break;
  }
  fmt::print("{}", json_line({{"board", player_board(game, board)}, {"steps", std::move(steps)}}));
}

Cell any_cell(const Board& board, Random& random) {
  return board.size.cell(random.below(board.size.area()));
}

Board scattered_tiles(std::string_view tiles, Random& random, int longest = 7) {
  Board board{{random.between(3, longest), random.between(3, longest)}, {}, {}};
  for (int i = 0; i < board.size.area(); ++i) board.tiles += random.pick(tiles);
  return board;
}

Board random_maze(Random& random) {
  Board board = scattered_tiles("........................###^>v<", random);
  for (const char tile : {'S', 'G'}) board.at(any_cell(board, random)) = tile;
  return board;
}

/// On any free cells, exits and portals included. A block's cells need not touch.
void add_random_piece(Board& board, PieceKind kind, int id, int length, Random& random) {
  Piece piece{kind, id, {}};
  for (int tries = 0; tries < 20 && std::ssize(piece.cells) < length; ++tries) {
    const bool leaps = piece.cells.empty() || (kind == PieceKind::object && random.chance(0.3));
    const Cell cell =
        leaps ? any_cell(board, random) : neighbour(piece.cells.back(), random.pick(all_directions));
    if (!board.size.contains(cell) || std::string_view("#|~").find(board.at(cell)) != std::string_view::npos)
      continue;
    if (board.piece_at(cell) == nullptr && std::ranges::count(piece.cells, cell) == 0)
      piece.cells.push_back(cell);
  }
  if (!piece.cells.empty()) board.pieces.push_back(piece);
}

Board random_island(bool classic, Random& random) {
  const bool is_wet = classic && random.chance(0.4);
  Board board = scattered_tiles(std::string(26, '.') + (is_wet ? "####|~~~" : "####|"), random);
  for (int col = 0; col < board.size.cols; ++col) {
    if (random.chance(0.75)) board.at({board.size.rows - 1, col}) = '#';
  }
  for (int exits = classic ? random.between(1, 2) : 1; exits > 0; --exits)
    board.at(any_cell(board, random)) = 'X';
  if (classic && random.chance(0.6)) {
    for (int i = 0; i < 2; ++i) board.at(any_cell(board, random)) = 'O';
  }
  for (int id = random.below(3); id >= 0; --id)
    add_random_piece(board, PieceKind::actor, id, random.between(1, 4), random);
  for (int id = classic ? random.below(4) : 0; id > 0; --id) {
    add_random_piece(board, PieceKind::object, id, random.between(1, 3), random);
  }
  for (int fruit = random.below(3); fruit > 0; --fruit)
    add_random_piece(board, PieceKind::item, 0, 1, random);
  board.sort_pieces();
  return board;
}

Board random_warehouse(Random& random) {
  Board board = scattered_tiles("            #", random, 4);
  for (int boxes = random.between(1, 2); boxes > 0; --boxes) {
    for (const char tile : random.chance(0.2) ? "*" : std::string("$."))
      board.at(any_cell(board, random)) = tile;
  }
  char& start = board.at(any_cell(board, random));
  start = start == '.' ? '+' : '@';
  return board;
}

Board random_board(const Game& game, Random& random) {
  if (game.name() == "sokoban") return random_warehouse(random);
  if (game.name() == "laser-maze") return random_maze(random);
  return random_island(game.name() == "snakebird-classic", random);
}

void print_random_playouts(const Game& game, int count) {
  Random random(7);
  while (count > 0) {
    const Board board = random_board(game, random);
    const Flaws flaws = game.inspector().inspect(board);
    if (has_fatal(flaws) || std::ranges::count(flaws, "starts-solved", &Flaw::code) > 0) continue;
    const std::vector<Element> actors = game.inspector().actors(board);
    Moves moves(40);
    for (Move& move : moves) move = {random.pick(actors).id, random.pick(all_directions)};
    print_playout(game, board, moves);
    --count;
  }
}

void print_replays(const std::vector<std::string>& paths) {
  cli::LevelInput input(shared_catalog(), paths);
  while (const std::optional<Entry> entry = input.next()) {
    const Level& level = entry->level;
    if (entry->playable && level.given_solution)
      print_playout(*level.game, level.board, *level.given_solution);
  }
}

/// The moves are `keys`, and then random ones. A position is the names of the objects in each cell.
Json script_playout(const puzzlescript::ScriptGame& game, const Board& board, std::string_view keys,
                    Random& random) {
  const std::vector<Control>& controls = game.about().controls;
  const auto playthrough = game.play(board);
  Json steps = Json::array();
  for (std::size_t move = 0; move < 25; ++move) {
    const auto given =
        move < keys.size() ? std::ranges::find(controls, keys[move], &Control::letter) : controls.end();
    const int control = given != controls.end() ? static_cast<int>(given - controls.begin())
                                                : random.below(static_cast<int>(controls.size()));
    const Outcome outcome = playthrough->play({0, control}).outcome;
    steps.push_back({control, outcomes[static_cast<int>(outcome)], game.objects_in(playthrough->position())});
    if (outcome == Outcome::won) break;
  }
  return {
      {"board", player_board(game, board)}, {"start", game.objects_in(board)}, {"steps", std::move(steps)}};
}

void print_script_playouts(std::string_view name, const std::string& text, std::string_view keys = {}) try {
  const puzzlescript::ScriptGame game(text);
  Random random(7);
  Json playouts = Json::array();
  for (std::size_t level = 0; level < std::min<std::size_t>(game.script().levels.size(), 3); ++level)
    playouts.push_back(script_playout(game, game.level(level), keys, random));
  fmt::print(
      "{}",
      json_line({{"name", name}, {"moduleData", Json::parse(game.module_data())}, {"playouts", playouts}}));
} catch (const puzzlescript::ScriptError& error) {
  fmt::print(stderr, "{}: {}\n", name, error.what());
}

void print_feature_playouts() {
  for (const puzzlescript::Feature& feature : puzzlescript::language_features)
    print_script_playouts(feature.name, feature.game.text(), feature.keys);
  for (int seed = 0; seed < 60; ++seed)
    print_script_playouts(fmt::format("random {}", seed), puzzlescript::RandomGame(seed).text());
}

void print_graphs(const std::string& file) {
  const puzzlescript::ScriptGame game(read_whole_file(file, 1));
  SceneWriter writer;
  Json scenes = Json::array();
  for (std::size_t level = 0; level < game.script().levels.size(); ++level)
    scenes.push_back(writer.with_graph(game, game.level(level)));
  fmt::print("{}", json_line({{"scenes", scenes}, {"drawings", writer.take_drawings()}}));
}

}  // namespace
}  // namespace levelsmith

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "random") {
    levelsmith::print_random_playouts(*levelsmith::find_game(words.at(1)), std::stoi(words.at(2)));
  } else if (words.at(0) == "features") {
    levelsmith::print_feature_playouts();
  } else if (words.at(0) == "graphs") {
    levelsmith::print_graphs(words.at(1));
  } else if (words.at(0) == "scripts") {
    for (const std::string& file : std::span(words).subspan(1))
      levelsmith::print_script_playouts(file, levelsmith::read_whole_file(file, 16));
  } else {
    levelsmith::print_replays({words.begin() + 1, words.end()});
  }
} catch (const std::exception& error) {
  return std::fputs(error.what(), stderr) < 0 ? 2 : 1;
}
