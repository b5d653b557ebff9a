#include <fmt/core.h>

#include <algorithm>

#include "engine/drawing/cell_shapes.hpp"
#include "engine/game/notation.hpp"
#include "games/snakebird/art/art.hpp"
#include "games/snakebird/snakebird.hpp"

namespace levelsmith {

namespace snakebird::art {

namespace {

/// The same piece in another frame; null once it has gone.
const Piece* counterpart(const Piece& piece, const Board& board) {
  const auto found = std::ranges::find_if(board.pieces, [&](const Piece& other) {
    return other.kind == piece.kind && (piece.kind == fruit_piece ? other == piece : other.id == piece.id);
  });
  return found == board.pieces.end() ? nullptr : &*found;
}

void draw_moving_prop(Canvas& canvas, const Piece& from, const Piece* to, double progress, Medium medium) {
  if (to == nullptr && progress > 0.95) return;
  const Cell origin = from.cells.front();
  if (from.kind == fruit_piece) {
    const Placed placed(canvas, {centre_of(origin), to == nullptr ? 1 - progress : 1});
    draw_fruit(canvas, origin);
    return;
  }
  const Cell target = to == nullptr ? Cell{origin.row + 2, origin.col} : to->cells.front();
  if (to != nullptr && manhattan_distance(origin, target) > 1) progress = progress < 0.5 ? 0 : 1;
  const Placed placed(canvas, {blend(centre_of(origin), centre_of(target), progress)});
  draw_block(canvas, from, medium);
}

class SnakebirdArtist final : public Artist {
 public:
  using Artist::Artist;

  [[nodiscard]] Rect bounds(Size size) const override {
    return {-margin, -margin, size.cols + 2 * margin, size.rows + margin + sea_depth};
  }

  void draw_scenery(Canvas& canvas, const Board& board, Medium medium) const override {
    art::draw_scenery(canvas, board, medium);
  }

  void draw_action(Canvas& canvas, const Moment& moment, Medium medium) const override {
    for (const Cell cell : moment.to->cells_of(exit)) {
      const Placed placed(canvas, {centre_of(cell)});
      if (medium == Medium::paper) {
        draw_printed_exit(canvas);
      } else {
        draw_exit(canvas, moment.to->count(fruit_piece) == 0);
      }
    }
    // In reverse, so that birds lie over blocks and fruit.
    for (auto piece = moment.from->pieces.rbegin(); piece != moment.from->pieces.rend(); ++piece) {
      const auto draw = piece->kind == bird_piece ? draw_bird : draw_moving_prop;
      draw(canvas, *piece, counterpart(*piece, *moment.to), moment.progress, medium);
    }
    if (medium == Medium::paper && moment.to->count(bird_piece) > 1) label_birds(canvas, *moment.to);
  }

  [[nodiscard]] std::vector<Sprite> sprites(const Board& board) const override {
    std::vector<Sprite> sprites{{"exit-open", [](Canvas& canvas) { draw_exit(canvas, true); }},
                                {"exit-shut", [](Canvas& canvas) { draw_exit(canvas, false); }}};
    for (const Piece& piece : board.pieces) {
      const Cell cell = piece.cells.front();
      if (piece.kind == bird_piece) {
        add_bird_sprites(piece.id, sprites);
      } else if (piece.kind == block_piece) {
        sprites.push_back({fmt::format("block-{}", piece.id),
                           [piece](Canvas& canvas) { draw_block(canvas, piece, Medium::screen); }});
      } else {
        sprites.push_back({fmt::format("fruit-{}-{}", cell.row, cell.col),
                           [cell](Canvas& canvas) { draw_fruit(canvas, cell); }});
      }
    }
    return sprites;
  }

  [[nodiscard]] std::vector<std::string> picture_names() const override {
    std::vector<std::string> names{"air",  "ground",    "spike",  "water", "fruit",
                                   "exit", "exit-shut", "portal", "block"};
    for (const std::string colour : {"", "red-", "green-", "blue-", "yellow-"})
      names.insert(names.end(), {colour + "bird", colour + "bird-head"});
    return names;
  }

  [[nodiscard]] std::vector<SceneryPart> scenery_parts(const Board& board) const override {
    std::vector<SceneryPart> parts = Artist::scenery_parts(board);
    // An exit opens and shuts, so it is a sprite.
    std::erase_if(parts, [](const SceneryPart& part) { return part.name == "exit"; });
    for (int col = -1; col <= board.size.cols; ++col) parts.push_back({"water", {board.size.rows, col}});
    return parts;
  }

  [[nodiscard]] GameTheme theme() const override { return {.colours = {{"page", {0x123f5c}}}}; }

  [[nodiscard]] std::vector<TextCell> glyphs(const Board& board, bool /*in_play*/) const override {
    return art::glyphs(board);
  }

 private:
  /// With the letters by which a printed solution calls them.
  static void label_birds(Canvas& canvas, const Board& board) {
    const BoardText text = snakebird::game(true).notation().write(board);
    for (const Piece& bird : board.pieces) {
      if (bird.kind != bird_piece) continue;
      const Point badge =
          centre_of(bird.cells.back()) + (bird.cells.size() == 1 ? Point{-0.3, 0.25} : Point{});
      canvas.shape(Path().circle(badge, 0.29), white, {ink, 0.04});
      canvas.text(text.cells.substr(board.size.index(bird.cells.front()), 1), badge - Point{0, 0.25},
                  {.size = 0.43, .colour = ink, .bold = true, .align = Align::centre});
    }
  }
};

}  // namespace

}  // namespace snakebird::art

std::shared_ptr<const Artist> snakebird::make_artist(const Snakebird& game) {
  return std::make_shared<art::SnakebirdArtist>(game);
}

}  // namespace levelsmith
