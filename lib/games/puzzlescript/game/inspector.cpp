#include "engine/game/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/puzzlescript/game/lint.hpp"

namespace levelsmith::puzzlescript {
namespace {

class ScriptInspector final : public Inspector {
 public:
  explicit ScriptInspector(const ScriptGame& game) : Inspector(game), game_(game), script_(game.script()) {}

  [[nodiscard]] Flaws inspect(const Board& board) const override {
    Flaws flaws;
    if (!check_sides(board.size, max_level_side, flaws)) return flaws;
    if (board.size.area() > max_level_cells) {
      return {{Harm::fatal, "too-large",
               fmt::format("the board has {} cells; the limit is {}", board.size.area(), max_level_cells)}};
    }
    check_layers(board, flaws);
    if (has_fatal(flaws)) return flaws;
    try {
      check_start(*game_.stage(board)->start, flaws);
    } catch (const ScriptError& error) {
      flaws.push_back({Harm::fatal, "too-large", error.what()});
    }
    return flaws;
  }

  [[nodiscard]] bool is_only_shown(const Board& board) const override {
    const Position start = game_.stage(board)->start->position;
    return players_in(start).empty() || meets_win_conditions(script_, start);
  }

  [[nodiscard]] Diagnostics check_source(const Budget& budget) const override {
    return check_script(game_, budget);
  }

  /// What the board has many of is its terrain.
  [[nodiscard]] std::vector<Element> elements(const Board& board) const override {
    constexpr int most_of_a_type = 12;
    std::vector<int> counts(script_.objects.size());
    for (const Piece& piece : board.pieces) ++counts[piece.type];
    std::vector<Element> found;
    for (const Piece& piece : board.pieces) {
      const int index = game_.cast().object_of(piece.type);
      const Part& part = game_.essence().parts[index];
      const Object& object = script_.objects[index];
      if (part.stand_in < 0 || part.is_player || part.is_wall || counts[piece.type] > most_of_a_type)
        continue;
      if (object.layer != script_.objects[script_.background].layer)
        found.push_back({object.name, 0, {piece.cells.front()}});
    }
    return found;
  }

  /// The keys move all players at once, so they are one actor.
  [[nodiscard]] std::vector<Element> actors(const Board& board) const override {
    std::vector<Cell> cells = players_in(game_.cast().position_of(board));
    if (cells.empty()) cells = players_in(game_.stage(board)->start->position);
    return {{"player", 0, {cells.empty() ? Cell{} : cells.front()}}};
  }

 private:
  [[nodiscard]] std::vector<Cell> players_in(const Position& position) const {
    std::vector<Cell> cells;
    for (int y = 0; y < position.height; ++y) {
      for (int x = 0; x < position.width; ++x) {
        if (position.holds(position.cell(x, y), script_.player)) cells.push_back({y, x});
      }
    }
    return cells;
  }

  void check_layers(const Board& board, Flaws& flaws) const {
    Position filled(script_, board.size.cols, board.size.rows);
    for (const Piece& piece : board.pieces) {
      const Object& object = script_.objects[game_.cast().object_of(piece.type)];
      const Cell cell = piece.cells.front();
      const Value other =
          std::exchange(filled.at(filled.cell(cell.col, cell.row), object_slot(object.layer)), object.value);
      if (other == 0) continue;
      flaws.push_back(
          {Harm::fatal, "overlap",
           fmt::format("{} and {} are of one layer, and cannot share a cell",
                       script_.objects[script_.layers[object.layer][other - 1]].name, object.name),
           cell});
    }
  }

  void check_start(const Visit& start, Flaws& flaws) const {
    if (start.ending.kind == Ending::Kind::endless || start.ending.kind == Ending::Kind::restarted) {
      const char* const what = start.ending.kind == Ending::Kind::endless ? "'again'" : "restarting";
      flaws.push_back(
          {Harm::error, "endless-again",
           fmt::format("as the level loads, the {} of line {} never ends", what, start.ending.line)});
    } else if (start.ending.kind == Ending::Kind::won || meets_win_conditions(script_, start.position)) {
      flaws.push_back(
          {Harm::warning, "starts-solved", "the level is won as it loads; it may be meant as an ending"});
    } else if (players_in(start.position).empty()) {
      flaws.push_back(
          {Harm::warning, "missing-start", "the level has no player; it may be meant as a picture"});
    }
  }

  const ScriptGame& game_;
  const Script& script_;
};

}  // namespace

std::unique_ptr<Inspector> make_inspector(const ScriptGame& game) {
  return std::make_unique<ScriptInspector>(game);
}

}  // namespace levelsmith::puzzlescript
