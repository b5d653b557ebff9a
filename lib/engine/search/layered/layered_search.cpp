// The search for large levels keeps no hash table. States are split among shards, and each shard holds its
// own as sorted, delta-coded runs of a few bytes a state, in memory or on disk. The search goes by turns
// (schedule.hpp), each of two parallel steps:
//   1. each lane sorts the states that wait for this turn, subtracts all that its shard has seen, and
//      keeps the rest as the turn's layer;
//   2. pages of the layer are expanded, and the successors are posted to later turns.
// No step needs a lock on states, and a layer is a sorted set, the same however the work was shared out.
// Every choice (the winning state, each parent) takes the first in that order, so the solution is fixed too.
#include "engine/search/layered/layered_search.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <map>
#include <mutex>
#include <optional>

#include "engine/search/layered/shard.hpp"
#include "engine/search/layered/worker.hpp"

namespace levelsmith {
namespace {

using schedule::lane_count;
using schedule::Turn;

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
        store_(page_limits()),
        workers_(std::cref(level), heuristic, std::ref(store_), std::ref(pool_)) {}

  Status run(const Handover<KeyWords>& known, std::vector<Key>* path_backward) {
    adopt(known);
    for (auto turn = next_turn(schedule::turn_of(first_depth_, 1)); turn; turn = next_turn(*turn + 1)) {
      reached_->lower_bound = schedule::lower_bound_at(*turn);
      const Pages layer = build_layer(*turn);
      if (reached_->states > budget_->max_states || budget_->stopped()) return Status::over_budget;
      const std::optional<Key> winner = expand(layer, *turn);
      if (budget_->stopped()) return Status::over_budget;
      if (!winner) continue;
      if (path_backward != nullptr) trace_back(*winner, *path_backward);
      if (path_backward == nullptr || !budget_->stopped()) return Status::solved;
      path_backward->clear();
      return Status::over_budget;
    }
    return Status::unsolvable;
  }

 private:
  using Page = typename Run<KeyWords>::Page;
  using Pages = std::span<const Page>;
  using Worker = LayerWorker<KeyWords>;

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
    outboxes_.clear();
    for (Worker& worker : workers_) outboxes_.push_back(&worker.outbox);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { action(index, workers_.local()); });
  }

  /// What `look` finds in the earliest page in which it finds anything. Later pages may be skipped.
  template <class Look>
  std::optional<Key> find_first(Pages pages, const Look& look) {
    std::atomic<std::size_t> found_at = pages.size();
    std::optional<Key> found;
    std::mutex mutex;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, pages.size()), [&](const auto& range) {
      Worker& worker = workers_.local();
      for (std::size_t i = range.begin(); i < range.end() && i < found_at; ++i) {
        const std::optional<Key> key = look(worker.tools.read(pages[i]), worker);
        if (!key) continue;
        const std::scoped_lock lock(mutex);
        if (i > found_at) break;
        found_at = i;
        found = key;
      }
    });
    return found;
  }

  [[nodiscard]] int estimate_of(const Key& key) const {
    std::uint8_t estimate = 0;
    schedule::estimate<KeyWords>(heuristic_, {&key, 1}, &estimate);
    return estimate;
  }

  void adopt(const Handover<KeyWords>& known) {
    std::vector<Buffer<Key>> shares(schedule::shard_count);
    for (const Key& key : known.expanded) {
      shares[schedule::shard_of(schedule::turn_of(0, estimate_of(key)), schedule::lane_of(key))].push_back(
          key);
    }
    for_each_index(shares.size(), [&](std::size_t shard, Worker& worker) {
      std::swap(worker.gathered, shares[shard]);
      shards_[shard].remember(worker.sorted(), worker.tools);
    });
    Outbox<KeyWords>& outbox = workers_.local().outbox;
    for (const Key& key : known.frontier) {
      const int estimate = estimate_of(key);
      if (estimate != Heuristic::hopeless) outbox.post(key, schedule::turn_of(first_depth_, estimate));
    }
    reached_->states = known.expanded.size();
  }

  /// The first from this one on for which any state waits.
  [[nodiscard]] std::optional<Turn> next_turn(Turn first) const {
    for (Turn turn = first; turn < first + schedule::horizon; ++turn) {
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::size_t tray = schedule::tray_of(turn, lane);
        if (!shelved_[tray].empty()) return turn;
        for (const Worker& worker : workers_) {
          if (worker.outbox.has_any(tray)) return turn;
        }
      }
    }
    return std::nullopt;
  }

  void gather(std::size_t tray, Worker& worker) {
    worker.gathered.resize(0);
    for (Outbox<KeyWords>* outbox : outboxes_) outbox->collect(tray, worker.gathered);
  }

  Pages build_layer(Turn turn) {
    std::array<Run<KeyWords>, lane_count> runs;
    for_each_index(lane_count, [&](std::size_t lane, Worker& worker) {
      if (budget_->stopped()) return;
      Shard<KeyWords>& shard = shards_[schedule::shard_of(turn, lane)];
      const std::size_t tray = schedule::tray_of(turn, lane);
      gather(tray, worker);
      for (const Run<KeyWords>& run : std::exchange(shelved_[tray], {})) {
        if (budget_->stopped()) return;
        if (worker.gathered.size() + run.size > room_for_waiting() / (4 * lane_count)) {
          shard.admit(worker.sorted(), worker.tools);
          worker.gathered.resize(0);
        }
        worker.tools.drain(run, worker.gathered);
      }
      shard.admit(worker.sorted(), worker.tools);
      runs[lane] = shard.close_layer(worker.tools);
    });
    std::vector<Page>& layer = layers_[turn];
    for (const Run<KeyWords>& run : runs) {
      layer.insert(layer.end(), run.pages.begin(), run.pages.end());
      reached_->states += run.size;
    }
    layer.shrink_to_fit();
    return layer;
  }

  /// Moves all the waiting states into pages, which are compact and may go to disk.
  void shelve() {
    for_each_index(schedule::tray_count, [&](std::size_t tray, Worker& worker) {
      gather(tray, worker);
      if (worker.gathered.size() > 0)
        shelved_[tray].push_back(worker.tools.write(worker.sorted(), Reads::seldom));
    });
  }

  /// Posts the layer's successors, or else returns its first state that has a winning move.
  std::optional<Key> expand(Pages layer, Turn turn) {
    while (!layer.empty()) {
      if (pool_.keys_in_use() > room_for_waiting() / 4 * 3) shelve();
      // As many pages as surely leave room for their successors, and at least one.
      std::size_t pages = 0;
      for (std::size_t keys = pool_.keys_in_use();
           pages < layer.size() && (pages == 0 || keys < room_for_waiting());) {
        keys += std::size_t{layer[pages++].count} * level_->most_moves;
      }
      const auto winner = find_first(layer.first(pages), [&](std::span<const Key> states, Worker& worker) {
        return budget_->stopped() ? std::nullopt : worker.expand(states, turn);
      });
      report();
      if (winner) return winner;
      layer = layer.subspan(pages);
    }
    return std::nullopt;
  }

  void report() {
    reached_->memory_bytes = inherited_bytes_ + store_.memory_bytes() + pool_.capacity() * sizeof(Key);
    reached_->disk_bytes = store_.disk_bytes();
    if (budget_->on_progress) budget_->on_progress(*reached_);
  }

  /// The parent is at the depth before, in one of the layers that hold that depth.
  std::optional<Key> find_parent(const Key& child, int depth, int radius) {
    for (int estimate = estimate_of(child) + 1; estimate > 0; --estimate) {
      const auto layer = layers_.find(schedule::turn_of(depth - 1, estimate));
      if (layer == layers_.end()) continue;
      const auto is_at_depth = [&](const Key& state) { return estimate_of(state) == estimate; };
      const auto parent = find_first(layer->second, [&](std::span<const Key> states, Worker& worker) {
        return worker.finder.first_parent(states, child, radius, is_at_depth);
      });
      if (parent) return parent;
    }
    return std::nullopt;
  }

  void trace_back(const Key& winner, std::vector<Key>& path) {
    path.push_back(winner);
    for (int depth = reached_->lower_bound - 1; depth > first_depth_ && !budget_->stopped(); --depth) {
      const Key child = path.back();
      path.push_back(
          ParentFinder<KeyWords>::widening([&](int radius) { return find_parent(child, depth, radius); }));
    }
  }

  const Expander<KeyWords>* level_;
  const Heuristic* heuristic_;
  const Budget* budget_;
  SearchProgress* reached_;
  int first_depth_;
  std::uint64_t inherited_bytes_;
  PageStore store_;
  ChunkPool<KeyWords> pool_;
  std::vector<Shard<KeyWords>> shards_{schedule::shard_count};
  /// By tray, the waiting states for which the outboxes had no room.
  std::vector<std::vector<Run<KeyWords>>> shelved_{schedule::tray_count};
  std::map<Turn, std::vector<Page>> layers_;
  /// Workers start no parallel work of their own, so no thread re-enters its slot.
  tbb::enumerable_thread_specific<Worker> workers_;
  /// Those of the workers that there were when the parallel step began.
  std::vector<Outbox<KeyWords>*> outboxes_;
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
template SearchResult<1056> search_in_layers(const Expander<1056>&, const Heuristic*, const Budget&,
                                             const Handover<1056>&, bool);

}  // namespace levelsmith
