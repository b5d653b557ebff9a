#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/puzzlescript/language/parser.hpp"

namespace levelsmith::puzzlescript {

/// The word before a name. The first six are the values of `Way`.
enum class Modifier : std::uint8_t {
  stationary,
  up,
  down,
  left,
  right,
  action,
  none,
  no,
  random,
  random_direction,
  // Relative to the rule's direction.
  forward,
  backward,
  turned_left,
  turned_right,
  // Each stands for several movements.
  parallel,
  perpendicular,
  horizontal,
  vertical,
  orthogonal,
  moving,
};

struct Term {
  Modifier modifier = Modifier::none;
  /// A place in `Names`.
  int name = 0;

  friend auto operator<=>(const Term&, const Term&) = default;
};

using Terms = boost::container::small_vector<Term, 4>;

/// A cell with what stands in it on each side of the arrow.
struct WrittenCell {
  bool starts_pattern = false;
  bool after_gap = false;
  Terms before;
  Terms after;
};

struct WrittenRule {
  int line = 0;
  std::vector<Way> directions;
  bool joins_group = false;
  bool is_late = false;
  bool is_rigid = false;
  bool is_random = false;
  /// False if only commands follow the arrow.
  bool replaces = false;
  /// Of all the patterns, one after another.
  std::vector<WrittenCell> cells;
  Commands commands;
  std::vector<std::string> sounds;
};

/// Empty, with a warning, for a rule that the official editor leaves out.
std::optional<WrittenRule> parse_rule(const Sentence& sentence, const Names& names,
                                      std::vector<Mistake>& warnings);

}  // namespace levelsmith::puzzlescript
