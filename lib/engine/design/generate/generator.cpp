#include "engine/design/generate/generator.hpp"

#include <tbb/concurrent_queue.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <numeric>
#include <thread>

#include "engine/design/generate/selection.hpp"

namespace levelsmith::generation {
namespace {

/// Units are numbered, worked on in parallel, and taken in order. Only the taking has any memory, so a run
/// is the same however its units were shared out.
class Pipeline {
 public:
  Pipeline(Plan plan, Progress progress, const Destination& destination, const std::atomic<bool>* stop)
      : plan_(std::move(plan)),
        destination_(destination),
        stop_(stop),
        selection_(plan_, destination),
        progress_(std::move(progress)),
        lane_is_full_(plan_.lanes.size()) {
    progress_.kept.resize(plan_.lanes.size());
    started_ = Clock::now() - std::chrono::duration_cast<Clock::duration>(Seconds(progress_.seconds));
    limits_.abandon = {&is_over_, stop};
    plan_.budget.stop = &halt_;
    if (plan_.time) limits_.deadline = started_ + *plan_.time - plan_.time_spent;
    if (plan_.candidates) limits_.candidates = candidates_left();
  }

  Ending run() {
    take_stock();
    const std::jthread timer([this](const std::stop_token& done) { halt_when_due(done); });
    std::uint64_t next_unit = progress_.next_unit;
    const auto number = [&](tbb::flow_control& flow) {
      if (limits_.is_abandoned() || limits_.is_late()) flow.stop();
      return Parcel{.unit = next_unit++};
    };
    const auto work = [this](Parcel parcel) {
      if (!lane_is_full_[plan_.lane_of(parcel.unit)]) guard(parcel, [&] { work_on(parcel, limits_); });
      return parcel;
    };
    const auto take = [this](Parcel parcel) {
      if (limits_.is_abandoned()) {
        unsaved_candidates_ += parcel.result.spent.candidates;
        return;
      }
      if (!parcel.error) guard(parcel, [&] { take_in(parcel); });
      error_ = parcel.error;
      if (error_) is_over_ = true;
    };
    // Units differ widely in length, so many may wait behind a long one.
    constexpr std::uint64_t waiting_per_thread = 64;
    const std::uint64_t threads = tbb::this_task_arena::max_concurrency();
    tbb::parallel_pipeline(threads > plan_.most_workers ? plan_.most_workers : waiting_per_thread * threads,
                           tbb::make_filter<void, Parcel>(tbb::filter_mode::serial_in_order, number) &
                               tbb::make_filter<Parcel, Parcel>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<Parcel, void>(tbb::filter_mode::serial_in_order, take));
    if (error_) std::rethrow_exception(error_);
    if (ending_ || stop_ == nullptr || !*stop_) return ending_.value_or(Ending::out_of_time);
    progress_.rejections[Reason::interrupted] += unsaved_candidates_;
    progress_.seconds = Seconds(Clock::now() - started_).count();
    destination_.deliver({.progress = progress_});
    return Ending::interrupted;
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  struct Parcel {
    std::uint64_t unit = 0;
    UnitResult result;
    std::exception_ptr error;
  };

  /// Throwing through the pipeline would leak the parcels in flight.
  template <class Action>
  static void guard(Parcel& parcel, const Action& action) {
    try {
      action();
    } catch (...) {
      parcel.error = std::current_exception();
    }
  }

  /// Units look at the limits only between candidates, and one candidate's search can take seconds.
  void halt_when_due(const std::stop_token& done) {
    constexpr std::chrono::milliseconds time_to_finish{250};
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!halt_ &&
           !timer.wait_for(lock, done, time_to_finish / 10, [&] { return done.stop_requested(); })) {
      halt_ =
          limits_.is_abandoned() || (limits_.deadline && Clock::now() > *limits_.deadline + time_to_finish);
    }
  }

  [[nodiscard]] std::uint64_t candidates_left() const {
    return *plan_.candidates - std::min(*plan_.candidates, progress_.candidates);
  }

  void work_on(Parcel& parcel, const Limits& limits) {
    std::shared_ptr<Rater> rater;
    if (!idle_raters_.try_pop(rater)) rater = std::make_shared<Rater>();
    tbb::this_task_arena::isolate([&] { parcel.result = run_unit(plan_, parcel.unit, *rater, limits); });
    idle_raters_.push(std::move(rater));
  }

  void take_in(Parcel& parcel) {
    const std::size_t lane = plan_.lane_of(parcel.unit);
    progress_.next_unit = parcel.unit + 1;
    if (!selection_.wants(lane, progress_)) return;
    if (plan_.candidates && parcel.result.spent.candidates > candidates_left()) {
      // Only now is it known how many candidates were left for this unit.
      work_on(parcel, {candidates_left(), limits_.deadline, limits_.abandon});
      if (limits_.is_abandoned()) return;
    }
    const Spending& spent = parcel.result.spent;
    progress_.candidates += spent.candidates;
    progress_.rejections += spent.rejections;
    progress_.work += spent.work;
    progress_.barren_work += spent.work;
    progress_.seconds = Seconds(Clock::now() - started_).count();
    Delivery delivery{.progress = progress_};
    for (FoundLevel& find : parcel.result.finds) selection_.offer(std::move(find), lane, delivery);
    progress_ = delivery.progress;
    destination_.deliver(std::move(delivery));
    take_stock();
  }

  /// Long compared with what the levels so far have taken, and in any case about half a minute of one core;
  /// much less on a tiny board, whose few levels are soon all seen.
  [[nodiscard]] bool is_barren() const {
    if ((plan_.time || plan_.candidates) && !plan_.recipe.gives_up_soon) return false;
    const BoardSpec& spec = plan_.specs.front();
    const double room = std::min(1.0, static_cast<double>(spec.size().area()) / Plan::roomy_area);
    double least_work = 3e8 * (spec.model && spec.is_size_unasked ? 1 : room * room * room * room);
    if (spec.model && (plan_.recipe.gives_up_soon || progress_.total_kept() == 0)) {
      // Its work takes longer, and most of that may go on setting up tiny boards.
      const double candidates = plan_.recipe.gives_up_soon ? 1e4 : 4e4;
      const double work_each =
          static_cast<double>(progress_.work) / static_cast<double>(progress_.candidates + 1);
      least_work = std::clamp(candidates * work_each, least_work / 15, least_work / 2);
    }
    const std::uint64_t usual_waits = plan_.recipe.gives_up_soon && spec.model ? 5 : 10;
    const std::uint64_t usual_work = (progress_.work - progress_.barren_work) / (progress_.total_kept() + 1);
    return progress_.barren_work >
           std::max(static_cast<std::uint64_t>(std::max(2e6, least_work)), usual_waits * usual_work);
  }

  void take_stock() {
    for (std::size_t lane = 0; lane < plan_.lanes.size(); ++lane)
      lane_is_full_[lane] = !selection_.wants(lane, progress_);
    if (progress_.total_kept() >= plan_.count && (!plan_.recipe.objective || plan_.count == 0)) {
      ending_ = Ending::count_reached;
    } else if (plan_.candidates && candidates_left() == 0) {
      ending_ = Ending::out_of_candidates;
    } else if (is_barren()) {
      ending_ = Ending::barren;
    }
    is_over_ = ending_.has_value();
  }

  Plan plan_;
  const Destination& destination_;
  const std::atomic<bool>* stop_;
  Selection selection_;
  Progress progress_;
  Clock::time_point started_;
  Limits limits_;
  tbb::concurrent_queue<std::shared_ptr<Rater>> idle_raters_;
  /// Lets workers skip units whose finds would be thrown away.
  std::vector<std::atomic<bool>> lane_is_full_;
  std::atomic<bool> is_over_ = false;
  /// Stops the searches.
  std::atomic<bool> halt_ = false;
  std::uint64_t unsaved_candidates_ = 0;
  std::optional<Ending> ending_;
  std::exception_ptr error_;
};

}  // namespace

std::uint64_t Progress::total_kept() const {
  return std::accumulate(kept.begin(), kept.end(), std::uint64_t{0});
}

Ending generate(const Plan& plan, Progress progress, const Destination& destination,
                const std::atomic<bool>* stop) {
  return Pipeline(plan, std::move(progress), destination, stop).run();
}

}  // namespace levelsmith::generation
