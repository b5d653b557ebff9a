#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/drawing/canvas.hpp"
#include "engine/game/game.hpp"

namespace levelsmith {

/// Paper takes little ink, and stays legible in black and white.
enum class Medium : std::uint8_t { screen, paper };

/// An instant between two consecutive frames of a playthrough. In a still, both are the same board.
struct Moment {
  const Board* from = nullptr;
  const Board* to = nullptr;
  /// From 0 to 1.
  double progress = 1;
};

/// A part of the artwork that the web player moves about by itself.
struct Sprite {
  std::string name;
  std::function<void(Canvas&)> draw;
};

/// One cell in a terminal: two columns of text, in colours of the 256-colour palette.
struct TextCell {
  std::string text;
  std::uint8_t foreground = 0;
  std::uint8_t background = 0;
  /// Whoever is here after the next move loses.
  bool threatened = false;
};

struct RuleExample {
  Board example;
  std::string text;
};

/// One of the things that the scenery shows in a cell, by the name of its picture.
struct SceneryPart {
  std::string name;
  Cell cell;
};

/// What a game brings to its page, where a recipe does not say otherwise.
struct GameTheme {
  std::string author;
  /// Both by a recipe's names. A sound is the digits from which the page makes it.
  std::map<std::string, Colour> colours;
  std::map<std::string, std::string> sounds;
  /// The game's own levels that it says something before.
  std::vector<std::pair<Board, std::string>> messages;
  std::string ending;
  /// Whether the scenery starts with a fill of no meaning, which the page may leave out or crop.
  bool has_plain_backdrop = false;
};

/// How a game looks. It draws with one unit to a cell, and the board's top left corner at the origin.
class Artist {
 public:
  explicit Artist(const Game& game) : game_(game) {}
  virtual ~Artist() = default;

  /// The declared rules, with their boards.
  [[nodiscard]] std::vector<RuleExample> rule_examples() const;

  /// What a picture of the board covers, margins included.
  [[nodiscard]] virtual Rect bounds(Size size) const;
  /// What no move changes. It may reach past the bounds.
  virtual void draw_scenery(Canvas& canvas, const Board& board, Medium medium) const = 0;
  /// Everything else, over the scenery.
  virtual void draw_action(Canvas& canvas, const Moment& moment, Medium medium) const = 0;
  /// The parts of `draw_action` that the board needs, for a game that has a module in the web player.
  [[nodiscard]] virtual std::vector<Sprite> sprites(const Board& /*board*/) const { return {}; }

  /// What a designer can give the page a picture for; by default nothing. The game's module there paints
  /// those that are not scenery.
  [[nodiscard]] virtual std::vector<std::string> picture_names() const { return {}; }
  /// What `draw_scenery` shows, from the bottom up. By default the empty tile, and any other ground on it.
  [[nodiscard]] virtual std::vector<SceneryPart> scenery_parts(const Board& board) const;
  [[nodiscard]] virtual GameTheme theme() const { return {}; }

  /// A glyph for each cell, row by row. `in_play` adds what helps a player with the next move.
  [[nodiscard]] virtual std::vector<TextCell> glyphs(const Board& board, bool in_play) const = 0;

 protected:
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  const Game& game_;
};

}  // namespace levelsmith
