#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/game.hpp"
#include "engine/graph/budget.hpp"
#include "engine/rating/band.hpp"
#include "engine/rating/model.hpp"
#include "engine/rating/tags.hpp"

namespace levelsmith::generation {

enum class Method : std::uint8_t { mutate, random };
enum class Objective : std::uint8_t { length, difficulty };

constexpr std::string_view name_of(Method method) {
  return method == Method::mutate ? "mutate" : "random";
}

constexpr std::string_view name_of(Objective objective) {
  return objective == Objective::length ? "length" : "difficulty";
}

struct Quota {
  Band band = Band::beginner;
  std::optional<std::uint64_t> count;
};

/// One of several disjoint parts of a run, counted from 1.
struct Share {
  int index = 1;
  int of = 1;

  [[nodiscard]] std::uint64_t part_of(std::uint64_t whole) const {
    return whole / of + (std::cmp_less_equal(index, whole % of) ? 1 : 0);
  }
};

/// What a user asks of the generator; docs/generating.md explains each part.
struct Recipe {
  static constexpr std::uint64_t usual_count = 100;
  static constexpr std::uint64_t usual_best_count = 10;
  static constexpr std::chrono::seconds usual_objective_time{20};

  const Game* game = nullptr;
  std::optional<Size> size;
  /// By the names of the game's count options, or of the items of a game from a file.
  std::map<std::string, Range<int>, std::less<>> counts;
  Range<int> hazards;
  FloorPlan floor_plan;
  /// By default, as the game declares.
  std::optional<bool> has_open_edges;
  /// Levels to vary.
  std::vector<Board> levels;
  std::optional<BoardTemplate> board_template;

  Range<int> length;
  Range<double> difficulty;
  Range<double> branching;
  Range<int> counter_moves;
  std::vector<Quota> bands;
  std::vector<std::string> tags;
  std::vector<std::string> without_tags;
  /// The mechanic to make lessons for, if any, and those that the lessons may need too.
  std::string lesson;
  std::vector<std::string> known;
  bool polish = true;
  double min_distance = 0.12;

  Method method = Method::mutate;
  std::optional<Objective> objective;
  std::optional<std::uint64_t> count;
  std::uint64_t seed = 1;
  Share share;

  std::optional<std::uint64_t> candidates;
  std::optional<std::chrono::milliseconds> time;
  /// The time and the candidates are only upper limits, and a search that finds nothing soon gives up.
  bool gives_up_soon = false;
  /// Of one candidate.
  std::optional<std::uint64_t> max_states;
  std::uint64_t max_memory = Budget{}.max_memory;
  Model model = Model::standard();
};

}  // namespace levelsmith::generation
