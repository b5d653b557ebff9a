#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/graph/step.hpp"
#include "games/puzzlescript/fast/cell_set.hpp"
#include "games/puzzlescript/plain/position.hpp"
#include "games/puzzlescript/plain/rulebook.hpp"

// The fast engine plays 256 positions at once. Each value of each slot has a plane, and a plane has, for each
// cell, one bit for each position: a lane. So an AND tests a cell in all of them, and a rule still visits
// cells in the official order. A `Program` is a level's rules in terms of planes.
namespace levelsmith::puzzlescript {

using PlaneList = boost::container::small_vector<int, 2>;

/// Whether a cell is in one of some planes, or in none.
struct Probe {
  /// From the first cell of its run.
  int offset = 0;
  bool is_negated = false;
  PlaneList planes;
};

/// Moves a cell from whichever of some planes it is in to another.
struct Transfer {
  int offset = 0;
  int slot = 0;
  int to = 0;
  PlaneList from;
};

struct RigidMark {
  int offset = 0;
  /// Places in `Program::moving_layers`.
  std::vector<int> layers;
};

/// Cells in a row, with no ellipsis between them.
struct Run {
  int length = 1;
  /// Only cells where this rare probe passes in some lane are tried. Without planes, all of `anchor_cells`
  /// are.
  Probe anchor;
  std::vector<std::uint64_t> anchor_cells;
  std::vector<Probe> probes;
  /// Those that the rule's own changes can spoil.
  std::vector<Probe> rechecks;
  std::vector<Transfer> transfers;
  std::vector<RigidMark> marks;
};

struct PatternCode {
  /// How much of its matches matters: where they are, or, if nothing is done to them, how many, or just
  /// whether.
  enum class Need : std::uint8_t { places, count, presence };

  std::vector<Run> runs;
  Need need = Need::places;
};

struct RuleCode {
  int source = 0;
  int line = 0;
  Way direction = down;
  Commands commands;
  std::vector<PatternCode> patterns;
  /// Matches in different rows are independent, unless several patterns pair them up.
  bool sorts_by_rows = false;
  /// The rules of its group that can have work after it has changed something; bit `place % 64` for each.
  std::uint64_t wakes = ~std::uint64_t{0};
};

struct GroupCode {
  std::vector<RuleCode> rules;
  int rigid_number = 0;
  std::optional<int> loops_to;
};

inline constexpr int rigid_number_bits = 5;

struct MovingLayer {
  int layer = 0;
  /// By `Way`.
  std::array<int, way_count> ways{};
  int empty = 0;
  PlaneList movers;
  /// Where the player is in this layer.
  Probe player;
  /// The first of the planes that hold the bits of a rigid mark, or -1.
  int marks = -1;
};

/// A cell's object slot between turns. Its value's place in `planes` is written in `bits` bits of the key.
struct Field {
  int cell = 0;
  int slot = 0;
  int first_bit = 0;
  int bits = 0;
  PlaneList planes;
};

/// Some bits of a key, from the lowest.
inline int read_bits(const std::uint64_t* key, int first, int count) {
  if (count == 0) return 0;
  const int skipped = first % word_bits;
  std::uint64_t bits = key[first / word_bits] >> skipped;
  if (skipped + count > word_bits) bits |= key[first / word_bits + 1] << (word_bits - skipped);
  return static_cast<int>(bits & low_bits(count));
}

struct WinCode {
  WinCondition::Count count = WinCondition::Count::some;
  Run subject;
  /// All must pass.
  std::vector<Probe> place;
};

struct Program {
  Program(const Rulebook& rulebook, const Position& first, Decoration decoration = Decoration::cut);

  /// Of a position that play can reach. `key` must be zeroed.
  void pack(const Position& position, std::uint64_t* key) const;
  /// Without decoration, and with one object for all that play alike.
  [[nodiscard]] Position unpack(const std::uint64_t* key) const;

  Position start;
  /// A level that is won or lost as it loads is so after any key.
  Outcome opening = Outcome::playing;
  Classes classes;
  /// By slot and value, or -1; and back.
  std::vector<std::vector<int>> plane_of;
  std::vector<SlotValue> meanings;
  /// Those of rigid marks too.
  int plane_count = 0;
  std::array<CellSet, way_count> inner;

  /// First those that have bits. `field_at` has the place for each layer and cell.
  std::vector<Field> fields;
  std::vector<int> field_at;
  int varying_fields = 0;
  int key_bits = 0;

  bool has_action = true;
  bool requires_player_movement = false;
  /// See `Interpreter`.
  bool restart_wins = false;
  Run player;
  std::vector<MovingLayer> moving_layers;
  std::array<std::vector<GroupCode>, 2> phases;
  bool has_rigid_rules = false;
  std::vector<WinCode> wins;
  /// For each of `Script::rule_lines`, whether it may match, but was left out as decoration.
  std::vector<bool> decorating;
};

}  // namespace levelsmith::puzzlescript
