#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "engine/game/game.hpp"
#include "engine/game/ruled_playthrough.hpp"
#include "engine/game/rules_expander.hpp"

namespace levelsmith {

/// A position in a game of tiles and one player.
struct TileState {
  /// The player is not drawn in it: what the player started on is the empty tile.
  Board board;
  Cell player;
};

/// Makes one move, changing the state, and says what came of it.
using MoveRule = Step (*)(TileState& state, Direction direction);

/// The `Rules` that a `MoveRule` gives. A key holds the player's cell and every tile.
template <MoveRule Rule, int KeyWords>
class TileRules {
 public:
  using Key = Bits<KeyWords>;
  using Position = TileState;

  TileRules(const Board& board, const Declaration* about)
      : about_(about),
        player_tile_(about->tiles_of(Role::player).front()),
        tile_bits_(tile_bits(*about)),
        start_{board, board.cells_of(player_tile_).front()} {
    start_.board.at(start_.player) = about->empty_tile();
  }

  static int key_bits(const Board& board, const Declaration& about) {
    return cell_bits + board.size.area() * tile_bits(about);
  }
  [[nodiscard]] int key_bits() const { return key_bits(start_.board, *about_); }
  static int actor_count() { return 1; }
  static int actor_id(const Board& /*board*/, int /*actor*/) { return 0; }
  [[nodiscard]] const Position& start() const { return start_; }

  [[nodiscard]] Key pack(const Position& position) const {
    Key key{{static_cast<std::uint64_t>(position.board.size.index(position.player))}};
    int offset = cell_bits;
    for (const char tile : position.board.tiles) {
      key.flip_field(std::exchange(offset, offset + tile_bits_),
                     about_->find_tile(tile) - about_->tiles.data());
    }
    return key;
  }

  void unpack(const Key& key, Position& position) const {
    position = start_;
    position.player = view_of(key).heads.front();
    int offset = cell_bits;
    for (char& tile : position.board.tiles) {
      tile = about_->tiles[key.field(std::exchange(offset, offset + tile_bits_), tile_bits_)].character;
    }
  }

  static unsigned open_controls(const Position& /*position*/, int /*actor*/) { return 0b1111; }
  static std::string_view obstacle(const Position& /*position*/, int /*actor*/, Direction /*direction*/) {
    return {};
  }

  template <class Watch = Unwatched>
  static Step step(const Position& from, int /*actor*/, Direction direction, Position& to,
                   const Watch& watch = {}) {
    to = from;
    const Step result = Rule(to, direction);
    if (result.outcome != Outcome::refused) watch(to);
    return result;
  }

  [[nodiscard]] StateView view_of(const Key& key) const {
    return {{start_.board.size.cell(static_cast<int>(key.field(0, cell_bits)))}};
  }

  [[nodiscard]] Board board_of(const Board& /*first*/, const Position& position) const {
    Board board = position.board;
    board.at(position.player) = player_tile_;
    return board;
  }

 private:
  static constexpr int cell_bits = 12;

  static int tile_bits(const Declaration& about) {
    return static_cast<int>(std::bit_width(about.tiles.size() - 1));
  }

  const Declaration* about_;
  char player_tile_;
  int tile_bits_;
  Position start_;
};

/// The least that makes a game: a declaration, and one function for the rules. It holds boards of 16x16 cells
/// with up to 32 kinds of tile.
template <MoveRule Rule>
class TileGame : public Game {
 public:
  using Game::Game;

  [[nodiscard]] std::unique_ptr<Playthrough> play(const Board& board) const override {
    return std::make_unique<RuledPlaythrough<Large>>(board, &about());
  }

  [[nodiscard]] std::unique_ptr<AnyExpander> expander(const Board& board) const override {
    if (Small::key_bits(board, about()) > Small::Key::capacity)
      return std::make_unique<RulesExpander<Large>>(board, &about());
    return std::make_unique<RulesExpander<Small>>(board, &about());
  }

 private:
  using Small = TileRules<Rule, 6>;
  using Large = TileRules<Rule, 24>;
};

}  // namespace levelsmith
