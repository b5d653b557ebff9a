// The search for large levels is A* with no hash table. States are split among shards, and each shard holds
// its own as sorted, delta-coded runs of a few bytes a state, in memory or on disk. The search goes by turns,
// in the order of depth plus estimate. A turn has two parallel steps:
//   1. each lane sorts the states that wait for this turn, subtracts all that its shard has seen, and
//      keeps the rest as the turn's layer;
//   2. pages of the layer are expanded, and the successors are posted to later turns.
// No step needs a lock on states, and a layer is a sorted set, the same however the work was shared out.
// Every choice (the winning state, each parent) takes the least key, so the solution is fixed too.
#include "engine/search/layered/layered_search.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "engine/search/layered/shard.hpp"
#include "engine/search/layered/worker.hpp"

namespace levelsmith {
namespace {

using schedule::Turn;

/// Not a template, as TBB's loops are slow to compile.
void in_parallel(std::size_t count, const std::function<void(std::size_t index, int thread)>& action) {
  tbb::parallel_for(std::size_t{0}, count,
                    [&](std::size_t index) { action(index, tbb::this_task_arena::current_thread_index()); });
}

template <int KeyWords>
class LayeredSearch {
 public:
  using Key = Bits<KeyWords>;

  LayeredSearch(const Expander<KeyWords>& level, const Heuristic* heuristic, const Budget& budget,
                SearchProgress& reached)
      : level_(&level),
        heuristic_(heuristic),
        budget_(&budget),
        reached_(&reached),
        first_depth_(reached.lower_bound - 1),
        inherited_bytes_(reached.memory_bytes),
        lanes_(tbb::this_task_arena::max_concurrency(), level.start.width()),
        store_(page_limits()) {
    // An arena of one thread has a second place.
    for (int thread = 0; thread <= tbb::this_task_arena::max_concurrency(); ++thread)
      workers_.emplace_back(level, heuristic, lanes_, store_, pool_, budget.known_length);
  }

  Status run(const Handover<KeyWords>& known, std::vector<Key>* path_backward) {
    adopt(known);
    // No move lowers depth plus estimate, so a state first comes up at its true depth, and no solution is
    // shorter than the sum that is being worked on.
    for (int& sum = reached_->lower_bound;; ++sum) {
      // A shortest solution mostly comes to its final sum near its end. To take the few states with low
      // estimates first mostly spares the last sum, which is the largest.
      for (const int highest : {highest_rare_estimate(), Heuristic::most}) {
        for (int estimate = highest; estimate > 0; --estimate) {
          const Turn turn{sum - estimate, estimate};
          if (!has_waiting(turn)) continue;
          if (const auto end = take_turn(turn, path_backward)) return *end;
        }
      }
      if (pool_.keys_in_use() == 0 && shelved_.empty()) return Status::unsolvable;
      for (Worker& worker : workers_) worker.outbox.close(sum - Heuristic::most);
    }
  }

 private:
  using Page = typename Run<KeyWords>::Page;
  using Pages = std::span<const Page>;
  using Worker = LayerWorker<KeyWords>;
  /// By lane.
  using ShelvedRuns = std::vector<std::vector<Run<KeyWords>>>;

  [[nodiscard]] std::uint64_t own_memory() const {
    return budget_->max_memory - std::min(budget_->max_memory, inherited_bytes_);
  }

  /// A quarter of the memory is for waiting states and their sorting; the rest is for pages and the lists of
  /// them.
  [[nodiscard]] std::size_t room_for_waiting() const { return own_memory() / 5 / sizeof(Key); }

  [[nodiscard]] PageStore::Limits page_limits() const {
    const bool spills = !budget_->spill_folder.empty();
    // A disk is quicker with large pages, but each run leaves one partly empty.
    const std::size_t disk_page_bytes =
        std::clamp<std::uint64_t>(std::bit_floor(own_memory() >> 18), 4096, 32768);
    const std::size_t page_bytes =
        std::bit_ceil(std::max<std::size_t>(spills ? disk_page_bytes : 512, 32 * sizeof(Key)));
    constexpr std::size_t listing_bytes = 2 * sizeof(Page);
    const std::uint64_t for_disk_listing = spills ? own_memory() / (disk_page_bytes / 1024) : 0;
    return {.page_bytes = page_bytes,
            .pages_in_memory = (own_memory() / 4 * 3 - for_disk_listing) / (page_bytes + listing_bytes),
            .pages_on_disk = for_disk_listing / listing_bytes,
            .spill_folder = budget_->spill_folder};
  }

  template <class Action>
  void for_each_index(std::size_t count, const Action& action) {
    in_parallel(count, [&](std::size_t index, int thread) { action(index, workers_.at(thread)); });
  }

  /// The least of the pages' keys that `find` would give. It gives the first that suits it of those it is
  /// shown.
  template <class Find>
  std::optional<Key> find_least(Pages pages, const Find& find) {
    // Enough keys at a time to fill the expander's vector registers.
    const std::size_t group = std::max<std::size_t>(1, 8192 / store_.page_bytes());
    std::optional<Key> least;
    std::mutex mutex;
    for_each_index((pages.size() + group - 1) / group, [&](std::size_t index, Worker& worker) {
      worker.gathered.resize(0);
      worker.tools.read(pages.subspan(index * group, std::min(group, pages.size() - index * group)),
                        worker.gathered);
      for (std::span<const Key> rest(worker.gathered.data(), worker.gathered.size());
           !rest.empty() && !budget_->stopped();) {
        const std::optional<Key> key = find(rest, worker);
        if (!key) break;
        rest = {std::ranges::find(rest, *key) + 1, rest.end()};
        const std::scoped_lock lock(mutex);
        least = std::min(*key, least.value_or(*key));
      }
    });
    return least;
  }

  [[nodiscard]] int estimate_of(const Key& key) const {
    std::uint8_t estimate = 0;
    schedule::estimate<KeyWords>(heuristic_, {&key, 1}, &estimate);
    return estimate;
  }

  void adopt(const Handover<KeyWords>& known) {
    std::vector<Buffer<Key>> shares(lanes_.shard_count());
    for (const Key& key : known.expanded) {
      shares[lanes_.shard_of(estimate_of(key), key)].push_back(key);
    }
    for_each_index(shares.size(), [&](std::size_t shard, Worker& worker) {
      std::swap(worker.gathered, shares[shard]);
      shards_[shard].remember(worker.sorted(), worker.tools);
    });
    workers_.front().post(known.frontier, first_depth_);
    reached_->states = known.expanded.size();
  }

  /// The highest estimate that, with all the lower ones, has at most an eighth of the states.
  [[nodiscard]] int highest_rare_estimate() const {
    std::uint64_t states = 0;
    int estimate = 0;
    while (estimate < Heuristic::most && (states += expanded_[estimate + 1]) <= reached_->states / 8)
      ++estimate;
    return estimate;
  }

  [[nodiscard]] bool has_waiting(Turn turn) const {
    for (std::size_t lane = 0; lane < lanes_.count(); ++lane) {
      for (const Worker& worker : workers_) {
        if (worker.outbox.has_any(turn.depth, lanes_.shard(turn.estimate, lane))) return true;
      }
    }
    return shelved_.contains(turn);
  }

  /// Empty if the search goes on.
  std::optional<Status> take_turn(Turn turn, std::vector<Key>* path_backward) {
    const std::vector<Page> layer = build_layer(turn);
    if (reached_->states > budget_->max_states || budget_->stopped()) return Status::over_budget;
    const std::optional<Key> winner = expand(layer, turn.depth);
    if (budget_->stopped()) return Status::over_budget;
    if (path_backward == nullptr) {
      for (const Page& page : layer) store_.release(page.id);
      return winner ? std::optional(Status::solved) : std::nullopt;
    }
    layers_.emplace(turn, layer);
    if (!winner) return std::nullopt;
    trace_back(*winner, *path_backward);
    if (!budget_->stopped()) return Status::solved;
    path_backward->clear();
    return Status::over_budget;
  }

  void gather(Turn turn, std::size_t lane, Worker& worker) {
    worker.gathered.resize(0);
    for (Worker& poster : workers_)
      poster.outbox.collect(turn.depth, lanes_.shard(turn.estimate, lane), worker.gathered);
  }

  std::vector<Page> build_layer(Turn turn) {
    std::vector<Run<KeyWords>> runs(lanes_.count());
    const ShelvedRuns shelved = std::move(shelved_.try_emplace(turn, lanes_.count()).first->second);
    shelved_.erase(turn);
    for_each_index(lanes_.count(), [&](std::size_t lane, Worker& worker) {
      if (budget_->stopped()) return;
      Shard<KeyWords>& shard = shards_[lanes_.shard(turn.estimate, lane)];
      gather(turn, lane, worker);
      for (const Run<KeyWords>& run : shelved[lane]) {
        if (budget_->stopped()) return;
        if (worker.gathered.size() + run.size > room_for_waiting() / (4 * lanes_.count())) {
          shard.admit(worker.sorted(), worker.tools);
          worker.gathered.resize(0);
        }
        worker.tools.drain(run, worker.gathered);
      }
      shard.admit(worker.sorted(), worker.tools);
      runs[lane] = shard.close_layer(worker.tools);
    });
    std::vector<Page> layer;
    for (const Run<KeyWords>& run : runs) {
      layer.insert(layer.end(), run.pages.begin(), run.pages.end());
      reached_->states += run.size;
      expanded_[turn.estimate] += run.size;
    }
    return layer;
  }

  /// Moves all the waiting states into pages, which are compact and may go to disk.
  void shelve() {
    for (int ahead = 0; ahead <= Heuristic::most; ++ahead) {
      for (int estimate = 1; estimate <= Heuristic::most; ++estimate) {
        const Turn turn{reached_->lower_bound + ahead - estimate, estimate};
        if (!has_waiting(turn)) continue;
        ShelvedRuns& runs = shelved_.try_emplace(turn, lanes_.count()).first->second;
        for_each_index(lanes_.count(), [&](std::size_t lane, Worker& worker) {
          gather(turn, lane, worker);
          if (worker.gathered.size() > 0)
            runs[lane].push_back(worker.tools.write(worker.sorted(), Reads::seldom));
        });
      }
    }
  }

  /// Posts the layer's successors. Returns its least state that has a winning move, if any.
  std::optional<Key> expand(Pages layer, int depth) {
    std::optional<Key> least;
    while (!layer.empty()) {
      if (pool_.keys_in_use() > room_for_waiting() / 4 * 3) shelve();
      // As many pages as surely leave room for their successors, and at least one.
      std::size_t pages = 0;
      for (std::size_t keys = pool_.keys_in_use();
           pages < layer.size() && (pages == 0 || keys < room_for_waiting());) {
        keys += std::size_t{layer[pages++].count} * level_->most_moves;
      }
      const auto winner = find_least(layer.first(pages), [&](std::span<const Key> states, Worker& worker) {
        return worker.expand(states, depth);
      });
      report();
      if (winner) least = std::min(*winner, least.value_or(*winner));
      layer = layer.subspan(pages);
    }
    return least;
  }

  void report() {
    reached_->memory_bytes = inherited_bytes_ + store_.memory_bytes() + pool_.capacity() * sizeof(Key);
    reached_->disk_bytes = store_.disk_bytes();
    if (budget_->on_progress) budget_->on_progress(*reached_);
  }

  /// The parent is at the depth before, in one of the layers that hold that depth.
  std::optional<Key> find_parent(const Key& child, int depth, int radius) {
    for (int estimate = estimate_of(child) + 1; estimate > 0; --estimate) {
      const auto [first, end] = layers_.equal_range({depth - 1, estimate});
      for (auto layer = first; layer != end; ++layer) {
        const auto parent = find_least(layer->second, [&](std::span<const Key> states, Worker& worker) {
          return worker.finder.first_parent(states, child, radius);
        });
        if (parent) return parent;
      }
    }
    return std::nullopt;
  }

  void trace_back(const Key& winner, std::vector<Key>& path) {
    path.push_back(winner);
    for (int depth = reached_->lower_bound - 1; depth > first_depth_ && !budget_->stopped(); --depth) {
      const Key child = path.back();
      std::optional<Key> parent;
      // A move changes few of a key's bits, so few states need be expanded again.
      for (const int radius : {8, 12, 17, Key::capacity}) {
        if (!parent) parent = find_parent(child, depth, radius);
      }
      if (!parent && !budget_->stopped())
        throw std::logic_error("a state has no parent in the layer before it");
      path.push_back(parent.value_or(child));
    }
  }

  const Expander<KeyWords>* level_;
  const Heuristic* heuristic_;
  const Budget* budget_;
  SearchProgress* reached_;
  int first_depth_;
  std::uint64_t inherited_bytes_;
  schedule::Lanes lanes_;
  PageStore store_;
  ChunkPool<KeyWords> pool_;
  std::vector<Shard<KeyWords>> shards_{lanes_.shard_count()};
  /// By estimate, how many states have had their turn.
  std::array<std::uint64_t, Heuristic::most + 1> expanded_{};
  /// The waiting states for which the outboxes had no room.
  std::map<Turn, ShelvedRuns> shelved_;
  std::multimap<Turn, std::vector<Page>> layers_;
  /// By thread. Workers start no parallel work of their own, so no thread re-enters its own.
  std::deque<Worker> workers_;
};

}  // namespace

template <int KeyWords>
SearchResult<KeyWords> search_in_layers(const Expander<KeyWords>& level, const Heuristic* heuristic,
                                        const Budget& budget, const Handover<KeyWords>& known,
                                        bool want_path) {
  SearchResult<KeyWords> result{.reached = known.reached};
  try {
    // While it waits, a thread must not pick up another level that would use this solver.
    result.status = tbb::this_task_arena::isolate([&] {
      return LayeredSearch<KeyWords>(level, heuristic, budget, result.reached)
          .run(known, want_path ? &result.path_backward : nullptr);
    });
  } catch (const std::bad_alloc&) {
    result = {Status::over_budget, result.reached};
  }
  return result;
}

// The key widths that the games' rules use.
template SearchResult<1> search_in_layers(const Expander<1>&, const Heuristic*, const Budget&,
                                          const Handover<1>&, bool);
template SearchResult<2> search_in_layers(const Expander<2>&, const Heuristic*, const Budget&,
                                          const Handover<2>&, bool);
template SearchResult<6> search_in_layers(const Expander<6>&, const Heuristic*, const Budget&,
                                          const Handover<6>&, bool);
template SearchResult<24> search_in_layers(const Expander<24>&, const Heuristic*, const Budget&,
                                           const Handover<24>&, bool);
template SearchResult<96> search_in_layers(const Expander<96>&, const Heuristic*, const Budget&,
                                           const Handover<96>&, bool);
template SearchResult<1056> search_in_layers(const Expander<1056>&, const Heuristic*, const Budget&,
                                             const Handover<1056>&, bool);

}  // namespace levelsmith
