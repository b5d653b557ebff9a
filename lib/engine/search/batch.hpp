#pragma once

#include <tbb/concurrent_queue.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/graph/budget.hpp"

namespace levelsmith {

/// Searches many levels on the threads of the current task arena, under one memory budget.
///
/// Each level first gets a small share of the budget, beside the others. One that needs more is done again in
/// its turn, with most of the memory and every thread, so the results do not depend on the thread count. The
/// two tries share the level's time.
///
/// `Worker` is a default-constructible holder of buffers, such as a `Solver`.
template <class Worker, class Item, class Result>
struct Batch {
  /// The next level, or nothing at the end.
  std::function<std::optional<Item>()> next;
  std::function<Result(Worker&, const Item&, const Budget&)> work;
  /// Whether more budget could change the result.
  std::function<bool(const Result&)> was_cut_short;
  /// Called in input order.
  std::function<void(Item&, Result&)> finish;

  /// Ends early once the budget's stop flag is set. What a callback throws is thrown again here, after the
  /// levels before it have been finished.
  void run(const Budget& budget) const {
    const int threads = tbb::this_task_arena::max_concurrency();
    Budget alone = budget;
    alone.max_memory -= budget.max_memory / shared_fraction;
    Budget share = budget.within(shared_states, budget.max_memory / shared_fraction / threads);
    share.seconds *= shared_time;
    share.is_first_try = true;

    tbb::concurrent_queue<std::shared_ptr<Worker>> idle_workers;
    std::atomic<bool> failed = false;
    std::exception_ptr first_error;
    bool exhausted = false;
    std::size_t taken = 0;

    const auto read = [&](tbb::flow_control& flow) {
      Parcel parcel;
      if (exhausted || failed || budget.stopped()) {
        flow.stop();
        return parcel;
      }
      // Parcels grow with the batch: a few levels spread over the threads, and many amortise the pipeline.
      // The first asks for two, to learn whether a level is alone.
      const std::size_t wanted = taken == 0 ? 2 : std::min(1 + taken / (32 * threads), largest_parcel);
      parcel.guard([&] {
        while (parcel.items.size() < wanted) {
          std::optional<Item> item = next();
          if (!item) break;
          parcel.items.push_back(std::move(*item));
        }
      });
      parcel.is_lone_level = taken == 0 && parcel.items.size() == 1;
      taken += wanted;
      exhausted = parcel.items.size() < wanted;
      return parcel;
    };
    const auto search = [&](Parcel parcel) {
      if (parcel.is_lone_level) return parcel;
      std::shared_ptr<Worker> worker;
      if (!idle_workers.try_pop(worker)) worker = std::make_shared<Worker>();
      parcel.guard([&] {
        for (const Item& item : parcel.items) {
          const Budget started = share.started();
          parcel.results.push_back(isolated_work(*worker, item, started));
          parcel.ran_late.push_back(started.is_timed() && started.stopped());
        }
      });
      idle_workers.push(std::move(worker));
      return parcel;
    };
    const auto deliver = [&](Parcel parcel) {
      if (failed) return;
      parcel.guard([&] { finish_in_turn(parcel, alone); });
      first_error = parcel.error;
      failed = first_error != nullptr;
    };
    tbb::parallel_pipeline(4 * threads,
                           tbb::make_filter<void, Parcel>(tbb::filter_mode::serial_in_order, read) &
                               tbb::make_filter<Parcel, Parcel>(tbb::filter_mode::parallel, search) &
                               tbb::make_filter<Parcel, void>(tbb::filter_mode::serial_in_order, deliver));
    if (first_error) std::rethrow_exception(first_error);
  }

  static constexpr std::uint64_t shared_fraction = 8;
  static constexpr std::uint64_t shared_states = 2'000'000;
  static constexpr double shared_time = 0.04;
  static constexpr std::size_t largest_parcel = 16;

  struct Parcel {
    std::vector<Item> items;
    std::vector<Result> results;
    std::vector<bool> ran_late;
    std::exception_ptr error;
    /// It has nothing to share the budget with.
    bool is_lone_level = false;

    /// Throwing through the pipeline would leak the parcels in flight.
    template <class Action>
    void guard(const Action& action) {
      try {
        action();
      } catch (...) {
        error = std::current_exception();
      }
    }
  };

  Result isolated_work(Worker& worker, const Item& item, const Budget& budget) const {
    return tbb::this_task_arena::isolate([&] { return work(worker, item, budget); });
  }

  void finish_in_turn(Parcel& parcel, const Budget& alone) const {
    const auto work_alone = [&](const Item& item) {
      Worker worker;
      return isolated_work(worker, item,
                           alone.started().with_time_share(parcel.is_lone_level ? 1 : 1 - shared_time));
    };
    if (parcel.is_lone_level) {
      Result result = work_alone(parcel.items.front());
      finish(parcel.items.front(), result);
    }
    for (std::size_t i = 0; i < parcel.results.size() && !alone.stopped(); ++i) {
      if (parcel.ran_late[i] || was_cut_short(parcel.results[i]))
        parcel.results[i] = work_alone(parcel.items[i]);
      finish(parcel.items[i], parcel.results[i]);
    }
  }
};

}  // namespace levelsmith
