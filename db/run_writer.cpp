#include "db/run_writer.hpp"

#include <algorithm>
#include <unordered_set>

#include "db/run_record.hpp"

namespace levelsmith::db {

RunWriter::RunWriter(Store& store, Run& run, const generation::Plan& plan, Listener listener)
    : store_(store),
      run_(run),
      plan_(plan),
      listener_(std::move(listener)),
      pending_{.progress = progress_of(run.checkpoint)},
      thread_([this](const std::stop_token& stop) { commit_on_time(stop); }) {}

generation::Destination RunWriter::destination() {
  const auto recall = [this](const generation::Destination::Visit& visit) {
    const std::scoped_lock lock(mutex_);
    std::unordered_set<std::string> own;
    if (plan_.recipe.objective || plan_.recipe.board_template) {
      store_.for_each({.filter = {.run = run_.id}}, [&](const RatedLevel& level) { own.insert(level.id); });
    }
    store_.for_each({.filter = {.game = &plan_.game(), .status = Status::solved}}, [&](RatedLevel& level) {
      const bool is_own = own.contains(level.id);
      visit(std::move(level), is_own);
    });
    // Last, as the generator compares its finds with the latest levels most closely.
    store_.for_each({.filter = {.game = &plan_.game(), .rejected = true}},
                    [&](RatedLevel& level) { visit(std::move(level), false); });
  };
  const auto source_of = [this](const std::string& id) -> std::optional<std::string> {
    const std::scoped_lock lock(mutex_);
    if (const auto pending = pending_sources_.find(id); pending != pending_sources_.end())
      return pending->second;
    if (std::ranges::count(pending_.removed, id) > 0 || !store_.contains(id)) return std::nullopt;
    return store_.find(id).value_or(RatedLevel{}).level.source;
  };
  return {recall, source_of, [this](generation::Delivery delivery) { take(std::move(delivery)); }};
}

void RunWriter::close(bool ended) {
  thread_.request_stop();
  thread_.join();
  if (error_) std::rethrow_exception(error_);
  commit(ended);
}

void RunWriter::take(generation::Delivery delivery) {
  const std::scoped_lock lock(mutex_);
  if (error_) std::rethrow_exception(error_);
  for (RatedLevel& level : delivery.added) {
    pending_sources_.emplace(level.id, level.level.source);
    pending_.added.push_back(std::move(level));
  }
  for (std::string& id : delivery.removed) {
    if (pending_sources_.erase(id) > 0) {
      std::erase_if(pending_.added, [&](const RatedLevel& level) { return level.id == id; });
    } else {
      pending_.removed.push_back(std::move(id));
    }
  }
  pending_.progress = std::move(delivery.progress);
}

void RunWriter::commit_on_time(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds interval{250};
  std::unique_lock lock(mutex_);
  while (!timer_.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
    try {
      if (pending_.progress.next_unit != run_.checkpoint.next_unit) commit(false);
      listener_.on_tick(pending_.progress);
    } catch (...) {
      error_ = std::current_exception();
      return;
    }
  }
}

void RunWriter::commit(bool ended) {
  const std::vector<RatedLevel> levels = std::exchange(pending_.added, {});
  const std::vector<bool> stored =
      store_.commit(run_, levels, pending_.removed, [&](const std::vector<bool>& was_new) {
        for (std::size_t i = 0; i < levels.size() && !plan_.recipe.objective; ++i) {
          if (!was_new[i]) lost_difficulties_.push_back(*levels[i].rating.difficulty);
        }
        return checkpoint_of(own_progress(), ended && lost_difficulties_.empty());
      });
  pending_.removed.clear();
  pending_sources_.clear();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (stored[i]) listener_.on_stored(levels[i]);
  }
}

generation::Progress RunWriter::own_progress() const {
  generation::Progress progress = pending_.progress;
  for (const double difficulty : lost_difficulties_) {
    const auto holds_it = [&](const generation::Lane& lane) { return lane.difficulty.contains(difficulty); };
    --progress.kept[std::ranges::find_if(plan_.lanes, holds_it) - plan_.lanes.begin()];
    ++progress.rejections[generation::Reason::duplicate];
  }
  return progress;
}

}  // namespace levelsmith::db
