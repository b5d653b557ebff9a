#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/catalog.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/answer.hpp"
#include "engine/rating/band.hpp"
#include "options/usage.hpp"

namespace levelsmith {

inline bool operator==(const FloorPlan& a, const FloorPlan& b) {
  return a.symmetry == b.symmetry && a.floor == b.floor;
}

/// A level matches when it meets every part. A part that is left empty asks for nothing.
struct Filter {
  const Game* game = nullptr;
  /// Any of them.
  std::vector<Band> bands;
  Range<double> difficulty;
  Range<int> length;
  Range<double> branching;
  Range<int> counter_moves;
  std::optional<Size> size;
  /// All of them.
  std::vector<std::string> tags;
  /// None of them.
  std::vector<std::string> without_tags;
  /// By the names of the games' count options. A game has 0 of what it does not declare.
  std::map<std::string, Range<int>, std::less<>> counts;
  FloorPlan floor_plan;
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
  std::optional<std::int64_t> run;
  /// Levels that `generate --teach` added.
  bool only_lessons = false;
  /// Levels that are in none of these packs. An unknown name is an `InputError`.
  std::vector<std::string> outside_packs;

  friend bool operator==(const Filter&, const Filter&) = default;
};

namespace options {

/// `--game`, by a name or by a file, whose game is added to the catalog.
Option& add_game_option(Usage& usage, Catalog& catalog, const Game*& game,
                        std::string help = "The rules to use, instead of telling them from the content");

Value<Band> band_value();
/// Takes any word, as a later option may bring a game with tags of its own.
Value<std::string> tag_value(Catalog& catalog);
/// Throws `InputError` for a tag that none of the games has.
void require_tags(const std::vector<std::string>& tags, Catalog& catalog);

/// One for each count that a game declares, such as `--birds`.
void add_count_options(Usage& usage, std::map<std::string, Range<int>, std::less<>>& counts,
                       Catalog& catalog);
/// `--symmetry` and `--floor`.
void add_floor_plan_options(Usage& usage, FloorPlan& plan);

/// The filters of `query`.
void add_filter_options(Usage& usage, Filter& filter, Catalog& catalog, Value<Band> band = band_value());
void add_status_option(Usage& usage, Filter& filter);

}  // namespace options
}  // namespace levelsmith
