#include "engine/design/edit/edit_search.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>
#include <tuple>

#include "engine/core/random.hpp"
#include "engine/design/edit/edit.hpp"

namespace levelsmith::tweak {
namespace {

struct TriedEdit {
  Edit edit;
  /// What its strokes achieve apart. A pair that does no better has a stroke too many.
  std::optional<TweakGoal::Merit> merit_to_beat;
  /// Empty until it is tried.
  std::optional<Trial> trial;
};

/// Every board gets the same memory whatever the number of threads, so memory limits the threads instead.
Budget budget_of_one_board(const Budget& all) {
  constexpr std::uint64_t ample_bytes_per_state = 400;
  constexpr std::uint64_t fixed_bytes = 16 << 20;
  const std::uint64_t states = std::min(all.max_states, all.max_memory);
  return all.within(all.max_states, fixed_bytes + states * ample_bytes_per_state);
}

int boards_at_once(const Budget& all, const Budget& one) {
  const std::uint64_t room = all.max_memory / std::max<std::uint64_t>(one.max_memory, 1);
  return static_cast<int>(std::clamp<std::uint64_t>(room, 1, tbb::this_task_arena::max_concurrency()));
}

class EditSearch {
 public:
  EditSearch(const Level& level, const FreeCells& free, const Request& request)
      : level_(level),
        designer_(level.game->designer()),
        free_(free),
        request_(request),
        budget_(budget_of_one_board(request.budget.started())),
        raters_(boards_at_once(request.budget, budget_)),
        aim_(request.goal, level, raters_.front(), budget_, request.model) {}

  Advice run() {
    advice_.objection = aim_.objection();
    if (advice_.objection) return std::move(advice_);
    advice_.original = rated(level_);
    for (const Edit& edit : allowed(single_edits(designer_, level_.board, free_)))
      candidates_.push_back({edit});
    try_from(0);
    if (request_.most_cells > 1 && !budget_.stopped()) {
      const std::size_t singles = candidates_.size();
      plan_pairs();
      try_from(singles);
    }
    for (const TriedEdit& candidate : candidates_) {
      ++(candidate.trial ? advice_.tried : advice_.untried);
      if (candidate.trial && candidate.trial->status == Status::over_budget) ++advice_.over_budget;
    }
    suggest(ranked());
    return std::move(advice_);
  }

 private:
  [[nodiscard]] std::vector<Edit> allowed(std::vector<Edit> edits) const {
    if (request_.glyphs.empty()) return edits;
    std::erase_if(edits, [&](const Edit& edit) {
      return request_.glyphs.find(edit.back().glyph) == std::string::npos;
    });
    return edits;
  }

  void try_from(std::size_t first) {
    // Whole rows, such as the sky's, may hold no edit that helps, so all of the board is sampled early.
    std::vector<std::size_t> order(candidates_.size() - first);
    std::iota(order.begin(), order.end(), first);
    Random(1).shuffle(order);
    std::mutex progress;
    std::uint64_t tried = first;
    const auto try_one = [&](std::size_t index) {
      if (budget_.stopped()) return;
      TriedEdit& candidate = candidates_[order[index]];
      Rater& rater = raters_[tbb::this_task_arena::current_thread_index()];
      const Board board = edited(designer_, level_.board, candidate.edit);
      // While a large search waits for its own tasks, its thread must not take another board to the rater.
      const Trial trial =
          tbb::this_task_arena::isolate([&] { return aim_.try_board(rater, board, budget_); });
      if (!budget_.stopped()) candidate.trial = trial;
      const std::lock_guard lock(progress);
      if (request_.on_helpful && helps(candidate)) request_.on_helpful(board, trial, *aim_.merit(trial));
      if (request_.on_progress) request_.on_progress(++tried, candidates_.size());
    };
    tbb::task_arena(static_cast<int>(raters_.size())).execute([&] {
      tbb::parallel_for(std::size_t{0}, order.size(), try_one, tbb::simple_partitioner());
    });
  }

  [[nodiscard]] std::uint64_t pair_allowance() const {
    constexpr std::uint64_t usual_work = 100'000'000;
    const std::uint64_t work_each = aim_.original().metrics.states + level_.board.tiles.size();
    return request_.most_pairs.value_or(std::clamp<std::uint64_t>(usual_work / work_each, 1'000, 200'000));
  }

  /// Moves of the goal and the like come first. Then each single edit, from the most promising down, is
  /// joined with every other.
  void plan_pairs() {
    std::vector<TriedEdit> singles = candidates_;
    std::ranges::stable_sort(singles, std::ranges::greater(),
                             [&](const TriedEdit& single) { return aim_.promise(*single.trial); });
    const std::vector<Edit> moves = allowed(relocations(designer_, level_.board, free_));
    const std::uint64_t allowance = pair_allowance();
    std::uint64_t planned = 0;
    for (; planned < std::min<std::uint64_t>(allowance, moves.size()); ++planned) {
      candidates_.push_back({moves[planned]});
    }
    for (auto first = singles.begin(); first != singles.end() && planned < allowance; ++first) {
      for (auto second = first + 1; second != singles.end() && planned < allowance; ++second) {
        if (first->edit.front().cell == second->edit.front().cell) continue;
        candidates_.push_back({{first->edit.front(), second->edit.front()},
                               std::max(aim_.merit(*first->trial), aim_.merit(*second->trial))});
        ++planned;
      }
    }
    advice_.untried = moves.size() + count_pairs(singles) - planned;
  }

  [[nodiscard]] std::uint64_t count_pairs(const std::vector<TriedEdit>& singles) const {
    std::vector<std::uint64_t> on_cell(level_.board.tiles.size());
    std::uint64_t seen = 0;
    std::uint64_t pairs = 0;
    for (const TriedEdit& single : singles) {
      pairs += seen++ - on_cell[level_.board.size.index(single.edit.front().cell)]++;
    }
    return pairs;
  }

  [[nodiscard]] bool helps(const TriedEdit& candidate) const {
    const auto merit = candidate.trial ? aim_.merit(*candidate.trial) : std::nullopt;
    if (!merit || !candidate.merit_to_beat) return merit.has_value();
    return merit->first > candidate.merit_to_beat->first;
  }

  /// By the first part of their merit, then the fewest cells, then the second part.
  std::vector<const TriedEdit*> ranked() {
    std::vector<const TriedEdit*> helpful;
    for (const TriedEdit& candidate : candidates_) {
      if (helps(candidate)) helpful.push_back(&candidate);
    }
    const auto falls_short = [&](const TriedEdit* candidate) { return !aim_.is_met_by(*candidate->trial); };
    advice_.falls_short = !helpful.empty() && std::ranges::all_of(helpful, falls_short);
    if (!advice_.falls_short) std::erase_if(helpful, falls_short);
    std::ranges::stable_sort(helpful, std::ranges::greater(), [&](const TriedEdit* candidate) {
      const TweakGoal::Merit merit = *aim_.merit(*candidate->trial);
      return std::tuple(merit.first, -std::ssize(candidate->edit), merit.second);
    });
    advice_.helpful = helpful.size();
    return helpful;
  }

  void suggest(const std::vector<const TriedEdit*>& best_first) {
    // What was found before an interrupt is still worth its full rating, but only the first few of it.
    constexpr std::size_t most_after_interrupt = 5;
    std::set<std::string> ids;
    for (const TriedEdit* candidate : best_first) {
      if (ids.size() == request_.most_suggestions) break;
      if (budget_.stopped() && ids.size() >= most_after_interrupt) break;
      Level level = level_;
      level.board = edited(designer_, level_.board, candidate->edit);
      if (!ids.insert(level_id(*level.game, level.board)).second) continue;
      const Trial& trial = *candidate->trial;
      if (!trial.solution_wins) level.given_solution.reset();
      const bool par_holds = trial.length == level.par || (trial.length < level.par && trial.solution_wins);
      if (!par_holds) level.par.reset();
      advice_.suggestions.push_back(rated(level));
    }
  }

  RatedLevel rated(const Level& level) {
    const Budget to_the_end{.max_states = budget_.max_states, .max_memory = budget_.max_memory};
    return {level_id(*level.game, level.board), level,
            raters_.front().rate(*level.game, level.board, to_the_end, request_.model)};
  }

  const Level& level_;
  const Designer& designer_;
  const FreeCells& free_;
  const Request& request_;
  Budget budget_;
  /// One for each thread.
  std::vector<Rater> raters_;
  TweakGoal aim_;
  std::vector<TriedEdit> candidates_;
  Advice advice_;
};

}  // namespace

Advice find_edits(const Level& level, const FreeCells& free, const Request& request) {
  return EditSearch(level, free, request).run();
}

}  // namespace levelsmith::tweak
