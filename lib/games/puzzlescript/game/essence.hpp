#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/puzzlescript/language/script.hpp"

namespace levelsmith::puzzlescript {

/// The part that an object has in the game as a whole.
struct Part {
  /// The first object that plays just the same, or -1 for decoration.
  int stand_in = -1;
  bool is_player = false;
  /// Whether a rule or a key can move it, or change it in a way that matters.
  bool changes = false;
  /// It never changes, and is in the player's layer.
  bool is_wall = false;
  /// A win condition names it.
  bool is_wanted = false;
};

/// What is left of a game without its looks, sounds, names, comments, levels and decoration.
struct Essence {
  explicit Essence(const Script& script);

  /// By object.
  std::vector<Part> parts;
  /// The objects: first those that stand in for a class, in an order that only the rules decide.
  std::vector<int> order;
  /// Of the rules that affect play. Level ids rest on it, so it must never change for a game.
  std::uint64_t hash = 0;
  /// The names of the rules that can help to win and do more than keep the books, in the file's order.
  std::vector<std::string> rule_names;
};

}  // namespace levelsmith::puzzlescript
