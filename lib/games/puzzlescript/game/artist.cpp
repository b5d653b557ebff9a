#include "engine/game/artist.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "engine/game/inspector.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

using Pixels = decltype(Object::sprite);

/// Gathers pixels by their colour, so that each colour is filled once.
class PixelPainter {
 public:
  void add(const Pixels& pixels, Point corner) {
    constexpr double pixel = 1.0 / sprite_side;
    // Or else what lies beneath would show between two colours.
    constexpr double overlap = 0.01;
    for (int y = 0; y < sprite_side; ++y) {
      for (int x = 0, end = 0; x < sprite_side; x = end) {
        const Pixel colour = pixels[y * sprite_side + x];
        while (end < sprite_side && pixels[y * sprite_side + end] == colour) ++end;
        if (colour)
          paths_[*colour].rectangle(
              {corner.x + x * pixel, corner.y + y * pixel, (end - x) * pixel + overlap, pixel + overlap});
      }
    }
  }

  void paint(Canvas& canvas) const {
    for (const auto& [rgb, path] : paths_) canvas.fill(path, {rgb});
  }

 private:
  std::map<std::uint32_t, Path> paths_;
};

/// In the terminal's cube of 216 colours, or its 24 greys.
std::uint8_t nearest_terminal_colour(Colour colour) {
  constexpr std::array steps{0, 95, 135, 175, 215, 255};
  int best = 0;
  int least = 3 * 256 * 256;
  for (int code = 16; code < 256; ++code) {
    const auto channel = [&](int place) {
      return code >= 232 ? 8 + 10 * (code - 232) : steps[(code - 16) / place % 6];
    };
    int distance = 0;
    for (const int gap :
         {colour.red() - channel(36), colour.green() - channel(6), colour.blue() - channel(1)})
      distance += gap * gap;
    if (distance < least) best = code;
    least = std::min(least, distance);
  }
  return static_cast<std::uint8_t>(best);
}

Pixel commonest_colour(const Pixels& pixels) {
  return std::ranges::max(pixels, {},
                          [&](const Pixel& pixel) { return pixel ? std::ranges::count(pixels, pixel) : 0; });
}

/// Draws a level as it is once it has loaded, as many games only then give their walls a shape.
class ScriptArtist final : public Artist {
 public:
  explicit ScriptArtist(const ScriptGame& game) : Artist(game), game_(game), script_(game.script()) {}

  void draw_scenery(Canvas& canvas, const Board& board, Medium /*medium*/) const override {
    canvas.fill(Path().rectangle(bounds(board.size).inset(-1)), {script_.prelude.background_colour});
  }

  void draw_action(Canvas& canvas, const Moment& moment, Medium /*medium*/) const override {
    const Position position = shown(moment.progress < 0.5 ? *moment.from : *moment.to);
    PixelPainter painter;
    for (int y = 0; y < position.height; ++y) {
      for (int x = 0; x < position.width; ++x) {
        Pixels pixels;
        for (const int object : objects_at(script_, position, position.cell(x, y))) {
          std::ranges::transform(
              script_.objects[object].sprite, pixels, pixels.begin(),
              [](const Pixel& above, const Pixel& below) { return above ? above : below; });
        }
        painter.add(pixels, {static_cast<double>(x), static_cast<double>(y)});
      }
    }
    painter.paint(canvas);
  }

  /// Each object, by its name and round the origin.
  [[nodiscard]] std::vector<Sprite> sprites(const Board& /*board*/) const override {
    std::vector<Sprite> all;
    all.reserve(script_.objects.size());
    for (const Object& object : script_.objects) {
      all.push_back({object.name, [&object](Canvas& canvas) {
                       PixelPainter painter;
                       painter.add(object.sprite, {-0.5, -0.5});
                       painter.paint(canvas);
                     }});
    }
    return all;
  }

  [[nodiscard]] std::vector<std::string> picture_names() const override {
    std::vector<std::string> names(script_.objects.size());
    std::ranges::transform(script_.objects, names.begin(), &Object::name);
    return names;
  }

  [[nodiscard]] std::vector<SceneryPart> scenery_parts(const Board& /*board*/) const override { return {}; }

  [[nodiscard]] GameTheme theme() const override {
    const Prelude& prelude = script_.prelude;
    GameTheme own{.author = prelude.author,
                  .colours = {{"page", {prelude.background_colour}},
                              {"text", {prelude.text_colour}},
                              {"accent", {prelude.text_colour}}}};
    const std::map<std::string, std::string> events{{"startlevel", "start"},
                                                    {"endlevel", "win"},
                                                    {"endgame", "ending"},
                                                    {"undo", "undo"},
                                                    {"restart", "restart"}};
    for (const Sound& sound : script_.sounds) {
      const auto event = events.find(sound.event);
      own.sounds[event == events.end() ? sound.seed : event->second] = sound.seed;
    }
    // A level that is only shown goes in no pack, so its messages wait for the next.
    std::string said;
    const auto say = [&](const std::vector<std::string>& messages) {
      for (const std::string& message : messages) said += (said.empty() ? "" : "\n") + message;
    };
    for (std::size_t index = 0; index < script_.levels.size(); ++index) {
      say(script_.levels[index].messages);
      if (said.empty()) continue;
      Board board = game_.level(index);
      if (!game_.inspector().is_only_shown(board))
        own.messages.emplace_back(std::move(board), std::exchange(said, {}));
    }
    say(script_.closing_messages);
    own.ending = said;
    return own;
  }

  /// The legend's character, on the main colour of the topmost object that is more than a speck.
  [[nodiscard]] std::vector<TextCell> glyphs(const Board& board, bool /*in_play*/) const override {
    const Position position = shown(board);
    std::vector<TextCell> cells;
    for (const Symbol* symbol : game_.cast().spell(board, true)) {
      const Cell cell = board.size.cell(static_cast<int>(cells.size()));
      Colour colour{script_.prelude.background_colour};
      for (const int index : objects_at(script_, position, position.cell(cell.col, cell.row))) {
        const Pixels& sprite = script_.objects[index].sprite;
        const Pixel main = commonest_colour(sprite);
        const bool matters = game_.essence().parts[index].stand_in >= 0;
        if (main && (matters || std::ranges::count(sprite, main) > std::ssize(sprite) / 2)) colour = {*main};
      }
      const bool is_light = 3 * colour.red() + 6 * colour.green() + colour.blue() > 1280;
      cells.push_back({{symbol != nullptr ? symbol->character : ' ', ' '},
                       nearest_terminal_colour(is_light ? black : white),
                       nearest_terminal_colour(colour)});
    }
    return cells;
  }

 private:
  /// The workbench also draws boards that cannot be played.
  [[nodiscard]] Position shown(const Board& board) const {
    Position position = game_.cast().position_of(board);
    if (!script_.prelude.runs_rules_on_start || board.tiles.find(ground_in_play) != std::string::npos)
      return position;
    try {
      return game_.stage(board)->start->position;
    } catch (const ScriptError&) {
      return position;
    }
  }

  const ScriptGame& game_;
  const Script& script_;
};

}  // namespace

std::unique_ptr<Artist> make_artist(const ScriptGame& game) {
  return std::make_unique<ScriptArtist>(game);
}

}  // namespace levelsmith::puzzlescript
