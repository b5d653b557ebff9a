#pragma once

#include <cstddef>

#include "engine/game/catalog.hpp"
#include "formats/write/records.hpp"
#include "options/filter.hpp"
#include "output/packs/choose.hpp"

namespace levelsmith {

inline constexpr std::size_t largest_pack = 10'000;

/// What the levels of a pack, or of a recipe's world, are chosen by.
struct Choice {
  Filter filter;
  PackSpec spec;
  /// Whether a lesson may be easier, shorter and of another size than the filter asks, and have other tags.
  bool admits_any_lesson = false;

  /// Whether every mechanic is to have its lesson first.
  [[nodiscard]] bool teaches_all() const { return admits_any_lesson && spec.curve == Curve::teach; }

  friend bool operator==(const Choice&, const Choice&) = default;
};

void add_choice_options(options::Usage& usage, Choice& choice, Catalog& catalog);
/// The choice that `usage` has filled in, with the count that its quotas add up to. Throws `InputError`.
Choice checked_choice(Choice choice, const options::Usage& usage);

/// The difficulties that a filter's range and bands leave, with any gap between the bands.
Range<double> difficulty_span(const Filter& filter);

/// Whatever the looks of a game from a file.
bool have_same_filters(const Choice& one, const Choice& other);

Json choice_record(const Choice& choice);
/// Throws `InputError`.
Choice choice_from(const Json& record, Catalog& catalog);

}  // namespace levelsmith
