// The search for large levels keeps no hash table. States are split among shards by a hash, and each shard
// holds its own as sorted, delta-coded runs of about three bytes a state, in memory or on disk. A layer is
// made in batches of two parallel steps:
//   1. pages of the frontier are expanded, and the successors are posted to their shards;
//   2. each shard sorts what it got, subtracts all that it has seen, and keeps the rest for the next layer.
// No step needs a lock on states, and a finished layer is a sorted set, the same however the work was shared
// out. Every choice (the winning state, each parent) takes the first in that order, so the solution is the
// same too.
#include "search/layered/layered_search.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <optional>

#include "search/layered/key_sort.hpp"
#include "search/layered/outbox.hpp"
#include "search/parent_finder.hpp"

namespace levelsmith {
namespace {

template <int KeyWords>
class LayeredSearch {
 public:
  using Key = Bits<KeyWords>;

  LayeredSearch(const Expander<KeyWords>& level, const Budget& budget, SearchProgress& reached)
      : level_(&level),
        budget_(&budget),
        reached_(&reached),
        inherited_bytes_(reached.memory_bytes),
        store_(page_limits()),
        workers_(std::cref(level), std::ref(store_)) {}

  Status run(const Handover<KeyWords>& known, std::vector<Key>* path_backward) {
    adopt(known);
    for (;;) {
      const std::vector<const Page*> frontier = pages_of(last_layer());
      if (frontier.empty()) return Status::unsolvable;
      if (reached_->states > budget_->max_states) return Status::over_budget;
      for (Pages rest = frontier; !rest.empty();) {
        const std::optional<Key> winner = expand(take_batch(rest));
        if (budget_->stopped()) return Status::over_budget;
        if (winner) {
          if (path_backward != nullptr) trace_back(*winner, *path_backward);
          return Status::solved;
        }
        reached_->states += deliver();
        report();
      }
      close_layer();
      ++reached_->lower_bound;
    }
  }

 private:
  using Page = typename Run<KeyWords>::Page;
  using Pages = std::span<const Page* const>;

  static constexpr std::size_t chunk_states = 64;

  struct Worker {
    Worker(const Expander<KeyWords>& level, PageStore& store)
        : tools(store), outbox(level.start), finder(level) {
      successors.resize(chunk_states * level.most_moves);
    }

    RunTools<KeyWords> tools;
    Outbox<KeyWords> outbox;
    ParentFinder<KeyWords> finder;
    Buffer<Key> successors;
    std::array<Buffer<Key>, 2> sorting;
    std::array<MoveSets, chunk_states> sets{};
  };

  [[nodiscard]] std::uint64_t own_memory() const {
    return budget_->max_memory - std::min(budget_->max_memory, inherited_bytes_);
  }

  /// A quarter of the memory is for a batch's successors; the rest is for pages and the lists of them.
  [[nodiscard]] PageStore::Limits page_limits() const {
    const bool spills = !budget_->spill_folder.empty();
    const std::size_t page_bytes =
        std::bit_ceil(std::max<std::size_t>(spills ? 4096 : 1024, 32 * sizeof(Key)));
    constexpr std::size_t listing_bytes = 2 * sizeof(Page);
    return {.page_bytes = page_bytes,
            .pages_in_memory = own_memory() / 8 * (spills ? 4 : 6) / (page_bytes + listing_bytes),
            .pages_on_disk = own_memory() / 4 / listing_bytes,
            .spill_folder = budget_->spill_folder};
  }

  /// As many pages as surely leave room for their successors, and at least one.
  Pages take_batch(Pages& rest) {
    const std::size_t room = std::min<std::uint64_t>(own_memory() / 4, std::uint64_t{1} << 30) / sizeof(Key);
    std::size_t pages = 0;
    std::size_t successors = 0;
    do {
      successors += std::size_t{rest[pages++]->count} * level_->most_moves;
    } while (pages < rest.size() &&
             successors + std::size_t{rest[pages]->count} * level_->most_moves <= room);
    // Threads come and go, and each that ever took part has an outbox.
    pool_.reset(successors,
                workers_.size() + 2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
    return std::exchange(rest, rest.subspan(pages)).first(pages);
  }

  [[nodiscard]] std::size_t last_layer() const { return shards_.front().layers().size() - 1; }

  [[nodiscard]] std::vector<const Page*> pages_of(std::size_t layer) const {
    std::vector<const Page*> pages;
    for (const auto& shard : shards_) {
      for (const Page& page : shard.layers()[layer].pages) pages.push_back(&page);
    }
    return pages;
  }

  template <class Action>
  void for_each_shard(const Action& action) {
    tbb::parallel_for(std::size_t{0}, shard_count,
                      [&](std::size_t shard) { action(shard, workers_.local()); });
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
        const std::optional<Key> key = look(worker.tools.read(*pages[i]), worker);
        if (!key) continue;
        const std::scoped_lock lock(mutex);
        if (i > found_at) break;
        found_at = i;
        found = key;
      }
    });
    return found;
  }

  void adopt(const Handover<KeyWords>& known) {
    std::array<std::array<Buffer<Key>, 2>, shard_count> shares;
    for (const Key& key : known.expanded) shares[shard_of(key)][0].push_back(key);
    for (const Key& key : known.frontier) shares[shard_of(key)][1].push_back(key);
    for_each_shard([&](std::size_t shard, Worker& worker) {
      shards_[shard].remember(sort_distinct(shares[shard][0], worker.sorting[0]), worker.tools);
      shards_[shard].admit(sort_distinct(shares[shard][1], worker.sorting[0]), worker.tools);
    });
    close_layer();
  }

  /// Posts the pages' successors, or else returns the first state that has a winning move.
  std::optional<Key> expand(Pages pages) {
    return find_first(pages, [&](std::span<const Key> states, Worker& worker) -> std::optional<Key> {
      for (std::size_t at = 0; at < states.size() && !budget_->stopped(); at += chunk_states) {
        const auto chunk = states.subspan(at, std::min(chunk_states, states.size() - at));
        const auto totals = level_->expand(chunk, worker.sets.data(), worker.successors.data());
        if (totals.any_win) return first_winner(chunk, worker.sets.data());
        worker.outbox.post({worker.successors.data(), totals.successors}, pool_);
      }
      return std::nullopt;
    });
  }

  /// Returns the number of new states.
  std::uint64_t deliver() {
    std::vector<Outbox<KeyWords>*> outboxes;
    for (Worker& worker : workers_) outboxes.push_back(&worker.outbox);
    std::atomic<std::uint64_t> admitted = 0;
    for_each_shard([&](std::size_t shard, Worker& worker) {
      worker.sorting[0].resize(0);
      for (Outbox<KeyWords>* outbox : outboxes) outbox->collect(shard, worker.sorting[0]);
      admitted += shards_[shard].admit(sort_distinct(worker.sorting[0], worker.sorting[1]), worker.tools);
    });
    return admitted;
  }

  void close_layer() {
    for_each_shard([&](std::size_t shard, Worker& worker) { shards_[shard].close_layer(worker.tools); });
  }

  void report() {
    reached_->memory_bytes = inherited_bytes_ + store_.memory_bytes() + pool_.peak() * sizeof(Key);
    reached_->disk_bytes = store_.disk_bytes();
    if (budget_->on_progress) budget_->on_progress(*reached_);
  }

  void trace_back(const Key& winner, std::vector<Key>& path) {
    path.push_back(winner);
    for (std::size_t layer = last_layer(); layer-- > 0;) {
      const Key child = path.back();
      const std::vector<const Page*> pages = pages_of(layer);
      path.push_back(ParentFinder<KeyWords>::widening([&](int radius) {
        return find_first(pages, [&](std::span<const Key> states, Worker& worker) {
          return worker.finder.first_parent(states, child, radius);
        });
      }));
    }
  }

  const Expander<KeyWords>* level_;
  const Budget* budget_;
  SearchProgress* reached_;
  std::uint64_t inherited_bytes_;
  PageStore store_;
  ChunkPool<KeyWords> pool_;
  std::array<Shard<KeyWords>, shard_count> shards_;
  /// Workers start no parallel work of their own, so no thread re-enters its slot.
  tbb::enumerable_thread_specific<Worker> workers_;
};

}  // namespace

template <int KeyWords>
SearchResult<KeyWords> search_in_layers(const Expander<KeyWords>& level, const Budget& budget,
                                        const Handover<KeyWords>& known, bool want_path) {
  SearchResult<KeyWords> result{.reached = known.reached};
  try {
    // While it waits, a thread must not pick up another level that would use this solver.
    result.status = tbb::this_task_arena::isolate([&] {
      return LayeredSearch<KeyWords>(level, budget, result.reached)
          .run(known, want_path ? &result.path_backward : nullptr);
    });
  } catch (const std::bad_alloc&) {
    result = {Status::over_budget, result.reached};
  }
  return result;
}

// The key widths that the games' rules use.
template SearchResult<1> search_in_layers(const Expander<1>&, const Budget&, const Handover<1>&, bool);
template SearchResult<2> search_in_layers(const Expander<2>&, const Budget&, const Handover<2>&, bool);
template SearchResult<6> search_in_layers(const Expander<6>&, const Budget&, const Handover<6>&, bool);
template SearchResult<24> search_in_layers(const Expander<24>&, const Budget&, const Handover<24>&, bool);
template SearchResult<1056> search_in_layers(const Expander<1056>&, const Budget&, const Handover<1056>&,
                                             bool);

}  // namespace levelsmith
