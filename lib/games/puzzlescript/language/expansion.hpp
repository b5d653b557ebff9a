#pragma once

#include <cstdint>
#include <vector>

#include "games/puzzlescript/language/written_rule.hpp"

namespace levelsmith::puzzlescript {

/// A written rule with one direction, and a choice for each loose movement and for each property that needs
/// one. Its names are objects, or properties that lie in one layer or follow `no` or `random`.
struct Variant {
  Way direction = down;
  std::vector<WrittenCell> cells;
};

/// What a file's rules may still expand to.
struct Allowance {
  std::int64_t rules = max_expanded_rules;
  std::int64_t terms = max_rule_terms;
};

/// In the order in which the official engine tries them, which decides what happens where they compete.
std::vector<Variant> expand_rule(const WrittenRule& rule, const Script& script, const Names& names,
                                 Allowance& allowance);

}  // namespace levelsmith::puzzlescript
