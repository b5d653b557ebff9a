#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <string>

#include "engine/drawing/cell_shapes.hpp"
#include "engine/game/artist.hpp"
#include "engine/game/designer.hpp"
#include "engine/game/evaluator.hpp"
#include "engine/game/inspector.hpp"
#include "engine/game/ruled_playthrough.hpp"
#include "engine/game/rules_expander.hpp"

// A game that is made at run time and breaks every habit of the built-in ones: it has an action key, its
// walls and its player are pieces, a cell holds up to three of them, and the empty tile comes last. The
// player lights all lamps.
namespace levelsmith::test::lamps {

enum Item : std::uint8_t { wall, lamp, flame, player };
inline constexpr int action = step_count;

inline std::uint64_t cells_with(const Board& board, Item type) {
  std::uint64_t cells = 0;
  for (const Piece& piece : board.pieces)
    cells |= piece.type == type ? std::uint64_t{1} << board.size.index(piece.cells.front()) : 0;
  return cells;
}

class Rules {
 public:
  static constexpr int control_count = action + 1;
  using Key = Bits<2>;
  struct Position {
    std::uint64_t flames = 0;
    int player = 0;
  };

  /// The action switches the lamps within `reach` steps of the player.
  Rules(const Board& board, int reach)
      : size_(board.size),
        reach_(reach),
        walls_(cells_with(board, wall)),
        lamps_(cells_with(board, lamp)),
        start_{cells_with(board, flame), std::countr_zero(cells_with(board, player))} {}

  static int key_bits() { return Key::capacity; }
  static int actor_count() { return 1; }
  static int actor_id(const Board& /*board*/, int /*actor*/) { return 0; }
  [[nodiscard]] Position start() const { return start_; }
  static Key pack(const Position& position) {
    return {{position.flames, static_cast<std::uint64_t>(position.player)}};
  }
  static void unpack(const Key& key, Position& position) {
    position = {key.words[0], static_cast<int>(key.words[1])};
  }
  [[nodiscard]] StateView view_of(const Key& key) const {
    return {{size_.cell(static_cast<int>(key.words[1]))}};
  }
  static unsigned open_controls(const Position& /*position*/, int /*actor*/) {
    return (1U << control_count) - 1;
  }
  static std::string_view obstacle(const Position& /*position*/, int /*actor*/, int /*control*/) {
    return {};
  }

  template <class Watch = Unwatched>
  Step step(const Position& from, int actor, int control, Position& to, const Watch& watch = {}) const {
    const Cell cell = target_of(size_.cell(from.player), {actor, control});
    if (!size_.contains(cell) || (walls_ >> size_.index(cell) & 1) != 0)
      return {Outcome::refused, "it is blocked"};
    to = {from.flames, size_.index(cell)};
    for (int index = 0; control == action && index < size_.area(); ++index)
      to.flames ^=
          manhattan_distance(cell, size_.cell(index)) <= reach_ ? lamps_ & std::uint64_t{1} << index : 0;
    if (pack(to) == pack(from)) return {Outcome::refused, "no lamp is in reach"};
    watch(to);
    return {to.flames == lamps_ ? Outcome::won : Outcome::playing};
  }

  [[nodiscard]] Board board_of(Board board, const Position& position) const {
    std::erase_if(board.pieces, [](const Piece& piece) { return piece.type >= flame; });
    Bits<1>{position.flames}.for_each(
        [&](int index) { board.pieces.push_back(item_at(size_.cell(index), flame)); });
    board.pieces.push_back(item_at(size_.cell(position.player), player));
    board.sort_pieces();
    return board;
  }

 private:
  Size size_;
  int reach_;
  std::uint64_t walls_;
  std::uint64_t lamps_;
  Position start_;
};

struct LampInspector final : Inspector {
  using Inspector::Inspector;

  [[nodiscard]] Flaws inspect(const Board& board) const override {
    Flaws flaws;
    if (check_sides(board.size, 8, flaws) && std::popcount(cells_with(board, player)) != 1)
      flaws.push_back({Harm::fatal, "missing-start", "the board needs one player"});
    return flaws;
  }
  [[nodiscard]] std::vector<Element> actors(const Board& board) const override {
    return {{"player", 0, {board.size.cell(std::countr_zero(cells_with(board, player)))}}};
  }
};

struct LampDesigner final : Designer {
  using Designer::Designer;

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    board = filled_board(game().about(), spec.size(), empty_tile());
    for (const char tile : std::string_view("WWWooOoP")) put(board, spec.free.pick(random), tile);
    return fits(spec, board);
  }
  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    put(board, spec.free.pick(random), "WoO__"[random.below(5)]);
    return fits(spec, board);
  }
  [[nodiscard]] bool fits(const BoardSpec& /*spec*/, const Board& board) const override {
    const std::uint64_t lamps = cells_with(board, lamp);
    return cells_with(board, player) != 0 && lamps != cells_with(board, flame) && std::popcount(lamps) <= 5;
  }
};

struct LampArtist final : Artist {
  using Artist::Artist;
  static constexpr std::array<std::uint32_t, 4> colours{0x111111, 0x00ff00, 0xff0000, 0x0000ff};

  void draw_scenery(Canvas& canvas, const Board& board, Medium /*medium*/) const override {
    canvas.fill(Path().rectangle(area_of(board.size)), white);
  }
  void draw_action(Canvas& canvas, const Moment& moment, Medium /*medium*/) const override {
    for (const Piece& piece : moment.to->pieces) {
      const Cell cell = piece.cells.front();
      canvas.fill(Path().circle({cell.col + 0.5, cell.row + 0.5}, 0.5 - 0.1 * piece.type),
                  {colours.at(piece.type)});
    }
  }
  [[nodiscard]] std::vector<TextCell> glyphs(const Board& board, bool /*in_play*/) const override {
    std::vector<TextCell> cells(board.tiles.size(), {"  "});
    for (const Piece& piece : board.pieces)
      cells[board.size.index(piece.cells.front())].text[0] = "Wo*P"[piece.type];
    return cells;
  }
};

struct LampEvaluator final : Evaluator {
  explicit LampEvaluator(const Board& board) : lamps(cells_with(board, lamp)) {}

  void evaluate(const std::uint64_t* keys, std::size_t words, std::span<std::uint32_t> looks) const override {
    for (std::size_t state = 0; state < looks.size(); ++state)
      looks[state] = 1 + std::popcount(lamps ^ keys[state * words]);
  }
  Events events(StateKey /*from*/, int move) override { return move == action ? 1 : 0; }

  std::uint64_t lamps;
};

class LampGame final : public Game {
 public:
  LampGame(const std::string& name, int reach)
      : Game({.name = name,
              .title = "Lamps",
              .tiles = {{'P', "player", Role::player, false, {player}},
                        {'p', "player at a lamp", Role::player, false, {lamp, player}},
                        {'q', "player at a lit lamp", Role::player, false, {lamp, flame, player}},
                        {'o', "lamp", Role::other, false, {lamp}},
                        {'O', "lit lamp", Role::other, false, {lamp, flame}},
                        {'W', "wall", Role::wall, true, {wall}},
                        {'_', "floor", Role::empty}},
              .items = {{"wall"}, {"lamp"}, {"flame"}, {"player"}},
              .controls = steps_and({{'x', "action"}}),
              .rules = {{{"P_o"}, "Light every lamp."}},
              .mechanics = {{.tag = "needs-switch", .event = 1}},
              .event_names = {"switch"},
              .symmetry = Symmetry::turns_and_mirrors,
              .usual_size = {4, 5},
              .max_side = 8}),
        reach_(reach) {
    parts.inspector = std::make_shared<LampInspector>(*this);
    parts.designer = std::make_shared<LampDesigner>(*this);
    parts.artist = std::make_shared<LampArtist>(*this);
  }

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override {
    return std::make_unique<RuledPlaythrough<Rules>>(board, reach_);
  }
  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override {
    return std::make_unique<RulesExpander<Rules>>(board, reach_);
  }
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(const Board& board) const override {
    return std::make_unique<LampEvaluator>(board);
  }

 private:
  int reach_;
};

}  // namespace levelsmith::test::lamps
