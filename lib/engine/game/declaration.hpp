#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/board.hpp"
#include "engine/game/factor.hpp"
#include "engine/game/mechanic.hpp"

namespace levelsmith {

/// What a tile is for. The default of every part of a game goes by this.
enum class Role : std::uint8_t {
  empty,
  wall,
  player,
  goal,
  /// Something else that an edit may move, but not add or take away.
  piece,
  /// What `--hazards` counts, and what is taken away if it changes nothing.
  hazard,
  other,
};

struct Tile {
  char character = 0;
  std::string_view noun;
  Role role = Role::other;
  /// Whether it is in the player's way, as a wall always is.
  bool blocks = false;

  [[nodiscard]] bool only_moves() const {
    return role == Role::player || role == Role::goal || role == Role::piece;
  }
  /// The noun, with the way that an arrow faces.
  [[nodiscard]] std::string description() const;
};

/// A character that stands for one tile on top of another.
struct Stack {
  char character = 0;
  char top = 0;
  char bottom = 0;
};

/// An option of `generate` that takes a range.
struct CountOption {
  /// Without its dashes.
  std::string_view name;
  std::string_view help;
};

/// A line of the rules as a player is told them.
struct RuleText {
  /// The rows of a small board that shows what the text speaks of.
  std::vector<std::string_view> example;
  std::string_view text;
};

/// Which turns and mirrors of a board are the same puzzle.
enum class Symmetry : std::uint8_t { none, turns, turns_and_mirrors };

/// What a game says of itself. Only the names and the tiles are needed.
struct Declaration {
  /// As in `--game`. Databases and level ids keep it, as they do the symmetry.
  std::string_view name;
  std::string_view title;
  /// What an edit can put in a cell. The empty tile and the wall come first.
  std::vector<Tile> tiles;
  /// What else a cell can be. Only exports read this and the next, to take a board apart.
  std::vector<Tile> rare_tiles;
  std::vector<Stack> stacks;
  /// By `PieceKind`.
  std::vector<std::string_view> piece_nouns;
  std::vector<RuleText> rules;
  /// In the order in which they are best taught.
  std::vector<Mechanic> mechanics;
  /// What each bit of `Events` is called in a trace, from the lowest up.
  std::vector<std::string_view> event_names;
  /// In the order of `BoardSpec::counts`.
  std::vector<CountOption> counts;
  Symmetry symmetry = Symmetry::none;
  Size usual_size{8, 8};
  int max_side = 16;
  /// Whether its levels are meant to play the same with any amount of room around them.
  bool has_open_edges = false;
  int longest_lesson = 14;

  /// The usual difficulty of a level in which a search by looks alone makes no headway. Estimates start from
  /// it.
  double stubborn_difficulty = 70;

  /// How many moves a careful player sees beyond the one in hand: at least 1.
  int look_ahead = 1;
  /// Of rating formula 1.
  PerFactor weights{{3, 2.5, 8, 3, 5, 2}};

  /// Null for another character.
  [[nodiscard]] const Tile* find_tile(char character) const;
  [[nodiscard]] std::string tiles_of(Role role) const;
  [[nodiscard]] std::string blocking_tiles() const;
  [[nodiscard]] std::string open_tiles() const;
  [[nodiscard]] std::string_view noun_of(PieceKind kind) const {
    return piece_nouns.at(static_cast<int>(kind));
  }
};

}  // namespace levelsmith
