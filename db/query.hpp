#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/grid.hpp"
#include "engine/core/range.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/answer.hpp"
#include "engine/rating/band.hpp"

namespace levelsmith::db {

using RunId = std::int64_t;

/// A level matches when it meets every part. A part that is left empty asks for nothing.
struct Filter {
  const Game* game = nullptr;
  /// Any of them.
  std::vector<Band> bands;
  Range<double> difficulty;
  Range<int> length;
  Range<double> branching;
  std::optional<Size> size;
  /// All of them.
  std::vector<std::string> tags;
  /// None of them.
  std::vector<std::string> without_tags;
  /// By the names of the games' count options. A game has 0 of what it does not declare.
  std::map<std::string, Range<int>, std::less<>> counts;
  /// All of them.
  std::vector<std::string> labels;
  /// Only the rejected levels, only the others, or if empty, both.
  std::optional<bool> rejected = false;
  bool only_kept = false;
  /// Leaves out the near twins of rejected levels, but for those that are marked as kept.
  bool without_rejected_twins = false;
  /// The id or name of a level. Of the other matches, only the `like_count` that play most like it are
  /// taken, and they come in that order unless they are sorted. An unknown level is an `InputError`.
  std::optional<std::string> like;
  std::uint64_t like_count = 50;
  std::optional<Status> status;
  /// Levels that were rated by any version but this.
  std::optional<std::string> not_rated_by;
  /// Levels that this run added.
  std::optional<RunId> run;
  /// Levels that `generate --teach` added.
  bool only_lessons = false;
  /// Levels that are in none of these packs. An unknown name is an `InputError`.
  std::vector<std::string> outside_packs;
};

struct SortKey {
  /// One of `sort_fields`.
  std::string field;
  bool descending = false;
};

/// The JSON fields that levels can be sorted by.
std::vector<std::string> sort_fields();

/// `FIELD`, `FIELD:asc` or `FIELD:desc`. Throws `InputError`.
SortKey parse_sort_key(std::string_view text);

/// Levels that lack a sort field come last in both directions. Ties, and all levels when there is no key,
/// keep an order that depends only on the order in which they were stored.
struct Query {
  Filter filter;
  std::vector<SortKey> sort;
  std::optional<std::uint64_t> limit;
};

}  // namespace levelsmith::db
