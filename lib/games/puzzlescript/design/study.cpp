#include "games/puzzlescript/design/study.hpp"

#include <algorithm>

#include "engine/graph/graph_analysis.hpp"
#include "engine/search/solver.hpp"
#include "games/puzzlescript/fast/expander.hpp"

namespace levelsmith::puzzlescript {
namespace {

constexpr std::uint64_t effort_of_a_quick_state = 24;
constexpr std::uint64_t quick_states = 1'000;
constexpr std::uint64_t states_of_a_batch = states_at_once(false);

/// Every layer takes a batch, however narrow it is.
std::uint64_t batches_of(const SearchProgress& reached) {
  return reached.lower_bound + reached.states / states_of_a_batch;
}

class LevelStudy {
 public:
  LevelStudy(const ScriptGame& game, const Budget& budget) : game_(game), budget_(budget) {}

  /// Searches ever further, while the work allows.
  void measure(const Board& board, std::uint64_t work, Study::Model& model) {
    constexpr std::uint64_t most_states = 60'000;
    for (std::uint64_t states = quick_states; !budget_.stopped();) {
      Sightings seen;
      const Budget budget = budget_.within(states, budget_.max_memory);
      const StateGraph& graph = solver_.explore(*make_expander(game_.stage(board)->program(), &seen), budget);
      const std::uint64_t spent = 1 + seen.effort / effort_of_a_quick_state;
      const std::uint64_t more = std::min({most_states, 16 * states, states * work / spent});
      if (!graph.is_complete() && !seen.refusal && 2 * more >= 3 * states) {
        states = more;
        continue;
      }
      analysis_.analyse(graph);
      if (!analysis_.length()) return;
      model.states = graph.is_complete() ? graph.state_count : 0;
      model.work_of_a_batch =
          spent / batches_of({static_cast<int>(graph.layer_starts.size()), graph.state_count});
      batch_works.push_back(model.work_of_a_batch);
      Answer answer = solver_.solve(game_, board, budget);
      if (answer.reached.states <= quick_states) quick_lengths.push_back(answer.length);
      model.solution = std::move(answer.moves);
      return;
    }
  }

  std::vector<std::uint64_t> batch_works;
  std::vector<int> quick_lengths;

 private:
  const ScriptGame& game_;
  const Budget& budget_;
  Solver solver_;
  GraphAnalysis analysis_;
};

template <class Number>
std::optional<Number> median_among(std::vector<Number> numbers) {
  std::ranges::sort(numbers);
  return numbers.empty() ? std::nullopt : std::optional(numbers[numbers.size() / 2]);
}

}  // namespace

std::uint64_t Study::work_of_search(const SearchProgress& reached) const {
  return work_of_loading + batches_of(reached) * work_of_a_batch + reached.states / 2;
}

std::optional<Study> study_levels(const ScriptGame& game, const Habits& habits, const Budget& budget) {
  const std::uint64_t work_each =
      std::clamp<std::uint64_t>(6'000'000 / habits.levels.size(), 150'000, 500'000);
  LevelStudy searches(game, budget);
  Study study;
  std::vector<int> lengths;
  std::vector<int> areas;
  for (const Sketch& level : habits.levels) {
    Study::Model& model = study.models.emplace_back(Study::Model{study.models.size()});
    searches.measure(level.board(game.cast().empty_tile()), work_each, model);
    if (budget.stopped()) return std::nullopt;
    if (!model.solution.empty()) lengths.push_back(static_cast<int>(model.solution.size()));
    areas.push_back(level.size.area());
  }
  // The median shifts with how many of the levels a search gets through.
  study.usual_length = median_among(lengths);
  if (searches.quick_lengths.size() > 2)
    study.usual_length = std::max(study.usual_length, median_among(searches.quick_lengths));
  if (study.usual_length) *study.usual_length += *study.usual_length / 12;
  study.work_of_a_batch = median_among(searches.batch_works).value_or(states_of_a_batch);
  study.work_of_loading = (12 + game.script().rule_lines.size()) * (64 + *median_among(areas)) / 3;
  return study;
}

}  // namespace levelsmith::puzzlescript
