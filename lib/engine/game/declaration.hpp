#pragma once

#include <cstdint>
#include <optional>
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

/// One sort of thing that lies on the ground.
struct PieceType {
  std::string noun;
  /// Of one that turns with the board, into the type of the same noun that faces the new way.
  std::optional<Direction> facing;
  /// False for one that only a game's close relative has.
  bool is_used = true;
  /// From the bottom up, of items that share a cell with those of other layers. Their sprites have their
  /// nouns.
  std::optional<int> layer;

  /// The noun, with the way that it faces.
  [[nodiscard]] std::string description() const;
};

/// A character of the game's legend: a kind of ground, or else some items on one.
struct Tile {
  char character = 0;
  std::string noun;
  Role role = Role::other;
  /// Whether it is in the player's way, as a wall always is.
  bool blocks = false;
  /// Their types; none for plain ground.
  std::vector<int> items;
  /// What the items lie on; 0 for the empty tile.
  char ground = 0;
  /// A board has one at most.
  bool is_unique = false;
  /// Only people and files put it on a board; the generator's plain edits and `tweak` do not.
  bool is_rare = false;

  [[nodiscard]] bool only_moves() const {
    return role == Role::player || role == Role::goal || role == Role::piece;
  }
};

/// Something that a player presses.
struct Control {
  /// As in a solution.
  char letter = 0;
  std::string_view name;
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

/// The four steps, followed by a game's other controls.
std::vector<Control> steps_and(std::initializer_list<Control> others);

/// What a game says of itself. Only the names and the tiles are needed.
struct Declaration {
  /// As in `--game`. Databases and level ids keep it, as they do the symmetry.
  std::string name;
  std::string title;
  /// The text of the file that it comes from, if any. Games of one name play alike, but where their sources
  /// differ, so may their tiles, pieces and looks: a board belongs to one of them.
  std::string_view source;
  /// In the order in which edits are tried and palettes shown. One has the role `empty`.
  std::vector<Tile> tiles;
  /// The types of each `PieceKind`, by `Piece::type`.
  std::vector<PieceType> actors;
  std::vector<PieceType> objects;
  std::vector<PieceType> items;
  /// Whether its boards keep an item and its ground as their tile, which is quicker to edit and to solve.
  /// That needs a tile for every cell that play can make.
  bool keeps_items_in_tiles = false;
  /// The sides that are all wall on a new board.
  std::vector<Direction> walled_sides;
  std::vector<Control> controls = steps_and({});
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

  /// What each doubling of a level's states adds to its `decisions`, where the evaluator is only a rough
  /// guess.
  double size_weight = 0;

  /// How many moves a careful player sees beyond the one in hand: at least 1.
  int look_ahead = 1;
  /// Of rating formula 1.
  PerFactor weights{{3, 2.5, 8, 3, 5, 2}};
  /// Whether a board that names no game may be taken for this one. That bears on how all such files are read,
  /// so a new game leaves it off.
  bool is_told_by_tiles = false;

  /// Null for another character.
  [[nodiscard]] const Tile* find_tile(char character) const;
  [[nodiscard]] std::string tiles_of(Role role) const;
  [[nodiscard]] std::string blocking_tiles() const;
  [[nodiscard]] std::string open_tiles() const;
  [[nodiscard]] char empty_tile() const;
  /// The empty tile, in a game without walls.
  [[nodiscard]] char wall_tile() const;
  [[nodiscard]] char ground_of(const Tile& tile) const;
  /// The tile's noun, with the way that its item faces.
  [[nodiscard]] std::string describe(const Tile& tile) const;

  [[nodiscard]] const std::vector<PieceType>& types_of(PieceKind kind) const;
  [[nodiscard]] const PieceType& type_of(const Piece& piece) const {
    return types_of(piece.kind).at(piece.type);
  }

  /// The bit of `MoveSets` for a control and one of a state's actors, counted in the state's own order.
  [[nodiscard]] int move_number(int actor, int control) const {
    return actor * static_cast<int>(controls.size()) + control;
  }
};

}  // namespace levelsmith
