#pragma once

#include <optional>
#include <vector>

#include "games/puzzlescript/language/expansion.hpp"

namespace levelsmith::puzzlescript {

/// For each name, and each layer that it has objects in, the test that one of them is there.
using NameTests = std::vector<std::vector<Test>>;

NameTests tests_of_names(const Script& script, const Names& names);

/// Turns a variant's terms into tests and changes. Empty if no cell could ever pass its tests.
std::optional<Rule> lower_variant(const Variant& variant, const WrittenRule& rule, const Names& names,
                                  const NameTests& tests);

}  // namespace levelsmith::puzzlescript
