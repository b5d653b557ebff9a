#include "output/packs/web_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "output/pictures/recording.hpp"

namespace levelsmith {

namespace {

template <class Cells>
Json cell_numbers(const Cells& cells, Size size) {
  Json numbers = Json::array();
  for (const Cell cell : cells) numbers.push_back(size.index(cell));
  return numbers;
}

/// The boards that play can show, in the order in which a breadth-first search meets them.
class PositionList {
 public:
  struct Position {
    Board board;
    /// The way there; empty for a board from which play does not go on.
    std::optional<Moves> path;
  };

  explicit PositionList(const Game& game) : game_(game) {}

  /// `key` tells apart states that look alike, and is empty for a board that is only shown.
  std::size_t add(Position position, std::vector<std::uint64_t> key) {
    const auto [known, is_new] =
        places_.try_emplace({player_board(game_, position.board).dump(), std::move(key)}, all.size());
    if (is_new) all.push_back(std::move(position));
    if (all.size() > most_page_positions) {
      throw InputError(fmt::format("it has more than {} positions, the most that a page carries for {}",
                                   most_page_positions, game_.name()));
    }
    return known->second;
  }

  /// Adds the boards that a move shows. A position's own board may hide a tile, so play begins at the start.
  Json follow(Moves path, Move move) {
    constexpr std::array outcomes{"playing", "won", "lost", "refused"};
    const auto playthrough = game_.play(all.front().board);
    for (const Move earlier : path) playthrough->play(earlier);
    std::vector<Board> boards;
    const Step step = playthrough->play(move, &boards);
    if (step.outcome == Outcome::playing && !boards.empty()) boards.pop_back();
    Json frames = Json::array();
    for (Board& board : boards) frames.push_back(add({std::move(board)}, {}));
    path.push_back(move);
    if (step.outcome == Outcome::playing)
      frames.push_back(add({playthrough->position(), std::move(path)}, playthrough->state_key()));
    return {
        {"outcome", outcomes[static_cast<int>(step.outcome)]}, {"reason", step.reason}, {"frames", frames}};
  }

  std::vector<Position> all;

 private:
  const Game& game_;
  std::map<std::pair<std::string, std::vector<std::uint64_t>>, std::size_t> places_;
};

}  // namespace

Json player_board(const Game& game, const Board& board) {
  Json pieces = Json::array();
  for (const Piece& piece : board.pieces) {
    pieces.push_back({{"kind", game.about().type_of(piece).description()},
                      {"id", piece.id},
                      {"cells", cell_numbers(piece.cells, board.size)}});
  }
  return {{"game", game.name()},
          {"rows", board.size.rows},
          {"cols", board.size.cols},
          {"tiles", board.tiles},
          {"pieces", std::move(pieces)}};
}

Json SceneWriter::with_sprites(const Game& game, const Board& board) {
  Json scene = scenery(game, board);
  // A shared module is told how its games look along with their rules.
  if (game.module_name() != game.name()) return scene;
  for (const Sprite& sprite : game.artist().sprites(board))
    scene["sprites"][sprite.name] = add(record_drawing(sprite.draw));
  return scene;
}

Json SceneWriter::still(const Game& game, const Board& board) {
  Json scene = scenery(game, board);
  scene["graph"].push_back({{"id", 0}, {"parts", parts(game, board)}, {"actors", Json::array()}});
  return scene;
}

Json SceneWriter::as_drawn(const Game& game, const Board& board) {
  const Declaration& about = game.about();
  const std::vector<Sprite> sprites = game.artist().sprites(board);
  std::map<std::string, std::size_t> drawn;
  Json list = Json::array();
  const auto place = [&](const std::string& noun, Cell cell) {
    const auto sprite = std::ranges::find(sprites, noun, &Sprite::name);
    if (sprite == sprites.end()) return;
    if (!drawn.contains(noun)) drawn[noun] = add(record_drawing(sprite->draw));
    list.push_back({drawn[noun], cell.col + 0.5, cell.row + 0.5});
  };
  for (int index = 0; index < board.size.area(); ++index)
    place(about.find_tile(board.tiles[index])->noun, board.size.cell(index));
  std::vector<Piece> pieces = board.pieces;
  std::ranges::stable_sort(pieces, {}, [&](const Piece& piece) { return about.type_of(piece).layer; });
  for (const Piece& piece : pieces) place(about.type_of(piece).noun, piece.cells.front());
  Json scene = scenery(game, board);
  scene["graph"].push_back({{"id", 0}, {"parts", std::move(list)}, {"actors", Json::array()}});
  return scene;
}

Json SceneWriter::with_graph(const Game& game, const Board& board) {
  PositionList positions(game);
  positions.add({board, Moves{}}, game.play(board)->state_key());
  Json graph;
  for (std::size_t id = 0; id < positions.all.size(); ++id) {
    const auto [shown, path] = positions.all[id];
    Json actors = Json::array();
    for (const Element& actor : path ? game.inspector().actors(shown) : std::vector<Element>{}) {
      Json steps;
      for (int control = 0; control < std::ssize(game.about().controls); ++control)
        steps.push_back(positions.follow(*path, {actor.id, control}));
      actors.push_back({{"id", actor.id},
                        {"name", actor.kind},
                        {"cells", cell_numbers(actor.cells, board.size)},
                        {"steps", std::move(steps)}});
    }
    graph.push_back({{"id", id}, {"parts", parts(game, shown)}, {"actors", std::move(actors)}});
  }
  Json scene = scenery(game, board);
  scene["graph"] = std::move(graph);
  return scene;
}

std::size_t SceneWriter::add(Json steps) {
  const auto [known, is_new] = places_.try_emplace(steps.dump(), drawings_.size());
  if (is_new) drawings_.push_back(std::move(steps));
  return known->second;
}

Json SceneWriter::scenery(const Game& game, const Board& board) {
  const Rect bounds = game.artist().bounds(board.size);
  Json scene = player_board(game, board);
  scene["bounds"] = {{"x", bounds.x}, {"y", bounds.y}, {"width", bounds.width}, {"height", bounds.height}};
  scene["scenery"] =
      add(record_drawing([&](Canvas& canvas) { game.artist().draw_scenery(canvas, board, Medium::screen); }));
  scene["sprites"] = Json::object();
  for (const auto& [letter, name] : std::span(game.about().controls).subspan(step_count))
    scene["actions"].push_back({{"letter", std::string{letter}}, {"name", name}});
  return scene;
}

/// What the artist places is cut out and taken to the origin, so that positions share it and it can slide.
Json SceneWriter::parts(const Game& game, const Board& board) {
  Json steps = record_drawing(
      [&](Canvas& canvas) { game.artist().draw_action(canvas, {&board, &board}, Medium::screen); });
  Json list = Json::array();
  Json part = Json::array();
  int depth = 0;
  for (Json& step : steps) {
    depth += static_cast<int>(step.contains("push")) - static_cast<int>(step.contains("pop"));
    part.push_back(std::move(step));
    if (depth > 0) continue;
    Json& first = part.front();
    const auto take = [&](const char* axis) {
      return first.contains("push") ? std::exchange(first["push"][axis], 0) : Json(0);
    };
    const Json x = take("x");
    const Json y = take("y");
    list.push_back({add(std::exchange(part, Json::array())), x, y});
  }
  return list;
}

}  // namespace levelsmith
