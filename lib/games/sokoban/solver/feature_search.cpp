#include "games/sokoban/solver/feature_search.hpp"

namespace levelsmith::sokoban_solver {
namespace {

/// Stands for a box that a sink has taken.
constexpr Square sunk = 0xffff;

}  // namespace

FeatureSearch::FeatureSearch(const Maze& maze, const Hotspots& hotspots, std::unique_ptr<Guide> guide,
                             Style style)
    : maze_(maze),
      guide_(std::move(guide)),
      sinks_(guide_->sinks),
      style_(style),
      deadlocks_(maze, !sinks_.exist),
      candidates_(hotspots, *guide_),
      positions_(maze.box_count()),
      layout_(maze),
      trial_(maze) {
  Layout first(maze);
  set_layout(first, maze.sources);
  // A level may end with the player anywhere.
  for (int region = 1; region <= first.region_count() && !is_won_; ++region) {
    if (!maze.pulls && region != first.region_of(maze.start)) continue;
    trial_boxes_ = maze.sources;
    trial_player_ = first.region(region).front();
    trial_filled_ = {};
    add_trial({.record = {~std::uint64_t{0}}});
  }
}

void FeatureSearch::set_layout(Layout& layout, std::span<const Square> boxes) {
  work_ += 1 + maze_.floors.size() / 128;
  layout.set({boxes.begin(), std::ranges::lower_bound(boxes, sunk)});
  layout.find_regions();
}

FeatureSearch::Trial FeatureSearch::try_haul(std::uint32_t parent, Haul haul) {
  const bool sinks_box = sinks_.squares.test(haul.to);
  trial_boxes_.assign(positions_.boxes(parent).begin(), positions_.boxes(parent).end());
  move_box(trial_boxes_, haul.from, sinks_box ? sunk : haul.to);
  if (sinks_.fill_up) trial_filled_ = filled_[parent];
  if (sinks_.fill_up && sinks_box) trial_filled_.set(maze_.target_numbers[haul.to]);
  set_layout(trial_, trial_boxes_);
  trial_player_ = trial_.home_of(haul.to + maze_.steps[haul.side]);
  if (positions_.find(trial_boxes_, trial_player_)) return Trial::known;

  const std::uint64_t corral_states = deadlocks_.states();
  const bool is_lost = deadlocks_.is_known(trial_, trial_player_) ||
                       (sinks_.exist && !sinks_.fill_up ? deadlocks_.has_frozen_box(trial_)
                                                        : deadlocks_.is_stuck(trial_, trial_filled_)) ||
                       (!sinks_box && deadlocks_.has_dead_corral(trial_, trial_player_, haul.to));
  work_ += 1 + trial_boxes_.size() / 16 + (deadlocks_.states() - corral_states) / 16;
  return is_lost ? Trial::lost : Trial::fresh;
}

Score FeatureSearch::list_candidates(std::uint32_t position) {
  set_layout(layout_, positions_.boxes(position));
  const Score own =
      candidates_.list(layout_, positions_.player(position), sinks_.fill_up ? filled_[position] : Targets());
  work_ += layout_.boxes().size() / 4 + candidates_.all.size() / 8;
  return own;
}

void FeatureSearch::mark_old_candidates(std::uint32_t position) {
  const Node& node = nodes_[position];
  if (!node.follows_up) return;
  set_layout(trial_, positions_.boxes(node.parent));
  candidates_.mark_old(trial_, positions_.player(node.parent), node.haul);
}

/// A haul has a novelty of 2 if none in the cell has ended there, and of 1 if none has also begun there.
/// Returns the highest.
int FeatureSearch::mark_novel_candidates(Cell& cell) {
  int highest = 0;
  for (Candidate& move : candidates_.all) {
    const int end = 4 * move.haul.to + move.haul.side;
    const std::size_t whole = hash_of(end << 12 | move.haul.from) % cell.hauls.size();
    move.novelty = !cell.ends[end] ? 2 : !cell.hauls[whole] ? 1 : 0;
    cell.ends[end] = cell.hauls[whole] = true;
    highest = std::max<int>(highest, move.novelty);
  }
  return highest;
}

void FeatureSearch::enqueue(std::uint32_t position, int weight, Score score, Haul haul) {
  const std::uint64_t total = std::min(nodes_[position].weight + weight, 0xffff);
  cells_[nodes_[position].cell].waiting.push({total << Score::width | score.bits, position, haul});
  ++waiting_count_;
}

/// Enqueues the best move that suits an advisor and is not lost.
template <class Suits>
void FeatureSearch::suggest(std::uint32_t position, int weight, const Suits& suits) {
  constexpr int most_tries = 4;
  for (int tries = 0; tries < most_tries; ++tries) {
    Candidate* best = nullptr;
    for (Candidate& move : candidates_.all) {
      if (suits(move) && !move.is_tried && (best == nullptr || move.score < best->score)) best = &move;
    }
    if (best == nullptr) return;
    best->is_tried = true;
    const Trial trial = try_haul(position, best->haul);
    if (trial == Trial::fresh) enqueue(position, weight, best->score, best->haul);
    if (trial != Trial::lost) return;
  }
}

void FeatureSearch::advise(std::uint32_t position, Score own) {
  for (const Feature feature : {stranded, left})
    suggest(position, 0, [&](const Candidate& move) { return move.score[feature] < own[feature]; });
  for (const Feature feature : {regions, cut_loops, blocking}) {
    if (feature == blocking && !style_.clears_hotspots) continue;
    suggest(position, 0, [&](const Candidate& move) {
      return move.score.down_to(feature - 1) == own.down_to(feature - 1) &&
             move.score[feature] < own[feature];
    });
  }
  for (const int novelty : {2, 1})
    suggest(position, 1, [&](const Candidate& move) { return move.novelty == novelty; });
  suggest(position, 1, [&](const Candidate& move) {
    return move.opens && !move.is_old && move.score.down_to(regions) <= own.down_to(regions);
  });
}

/// Most moves are never made, so they are enqueued in batches: the best of each box, its next few, and all.
void FeatureSearch::enqueue_batch(std::uint32_t position, int batch) {
  constexpr int last_batch = 2;
  constexpr std::ptrdiff_t next_few = 4;
  const int weight = 2 + 2 * batch;
  const int weight_if_old = weight + 4;
  const auto rank = [](const Candidate& move) {
    return move.score.bits | std::uint64_t{move.is_old} << Score::width;
  };
  std::vector<Candidate>& all = candidates_.all;
  for (auto first = all.begin(), end = first; first != all.end(); first = end) {
    while (end != all.end() && end->haul.from == first->haul.from) ++end;
    auto last = end;
    if (batch < last_batch) {
      last = first + std::min(1 + batch * next_few, end - first);
      std::ranges::partial_sort(first, last, end, {}, rank);
    }
    for (const Candidate& move : std::span(first + (batch == 1 ? 1 : 0), last)) {
      if (!move.is_tried) enqueue(position, move.is_old ? weight_if_old : weight, move.score, move.haul);
    }
  }
  if (batch < last_batch && !all.empty())
    enqueue(position, weight + 2, nodes_[position].record, {.to = static_cast<Square>(batch + 1)});
}

void FeatureSearch::add_trial(Node node) {
  const std::uint32_t position = positions_.add(trial_boxes_, trial_player_);
  if (sinks_.fill_up) filled_.push_back(trial_filled_);
  const Score own = list_candidates(position);
  if (!style_.inherits_cell || own.down_to(cut_loops) <= node.record.down_to(cut_loops)) {
    const auto [found, is_new] = cell_numbers_.emplace(own.down_to(cut_loops), cells_.size());
    if (is_new) cells_.emplace_back();
    node.follows_up &= node.cell == found->second;
    node.record = own;
    node.cell = found->second;
  }
  // What has something new to try is not held back by the way that led to it.
  if (mark_novel_candidates(cells_[node.cell]) > 0) node.weight = 0;
  node.follows_up = node.follows_up && node.weight != nodes_[node.parent].weight;
  nodes_.push_back(node);

  is_won_ = sinks_.exist
                ? own[left] == 0
                : std::ranges::equal(layout_.boxes(), maze_.targets) &&
                      (!maze_.pulls || layout_.region_of(maze_.start) == layout_.region_of(trial_player_));
  if (is_won_ || own < nodes_[best_].record) best_ = position;
  mark_old_candidates(position);
  advise(position, own);
  enqueue_batch(position, 0);
}

/// Makes a few of the cell's moves, until one leads somewhere new. False if none did.
bool FeatureSearch::grow(Cell& cell) {
  constexpr int most_tries = 8;
  for (int tries = 0; tries < most_tries && !cell.waiting.empty(); ++tries) {
    const Waiting move = cell.waiting.top();
    cell.waiting.pop();
    --waiting_count_;
    if (move.haul.from == 0) {
      list_candidates(move.parent);
      mark_old_candidates(move.parent);
      enqueue_batch(move.parent, move.haul.to);
    } else if (try_haul(move.parent, move.haul) == Trial::fresh) {
      const Node& parent = nodes_[move.parent];
      add_trial({parent.record, move.parent, parent.cell,
                 static_cast<std::uint16_t>(move.order >> Score::width), move.haul,
                 style_.prefers_follow_ups});
      return true;
    }
  }
  return false;
}

FeatureSearch::End FeatureSearch::run(std::uint64_t work, const Budget& budget, const FeatureSearch* other) {
  for (const std::uint64_t end = work_ + work; !is_won_;) {
    if (waiting_count_ == 0) return End::exhausted;
    if (work_ >= end || budget.stopped() || memory_bytes() > budget.max_memory) return End::unfinished;
    next_cell_ = (next_cell_ + 1) % cells_.size();
    if (!grow(cells_[next_cell_]) || is_won_ || other == nullptr) continue;
    const std::uint32_t latest = positions_.size() - 1;
    if (!other->positions_.find(positions_.boxes(latest), positions_.player(latest))) continue;
    best_ = latest;
    return End::met;
  }
  return End::won;
}

std::uint64_t FeatureSearch::memory_bytes() const {
  // A queue may have twice the room that it needs.
  return positions_.memory_bytes() + nodes_.size() * sizeof(Node) + filled_.size() * sizeof(Targets) +
         cells_.size() * sizeof(Cell) + 2 * waiting_count_ * sizeof(Waiting) + deadlocks_.memory_bytes() +
         candidates_.all.capacity() * sizeof(Candidate);
}

Route FeatureSearch::route_to(std::uint32_t position) const {
  Route route;
  for (; nodes_[position].haul.from != 0; position = nodes_[position].parent)
    route.hauls.push_back(nodes_[position].haul);
  route.first_player = positions_.player(position);
  std::ranges::reverse(route.hauls);
  straighten(route, maze_, sinks_);
  return route;
}

Shifts FeatureSearch::solution(const FeatureSearch* other) const {
  Shifts pushes = pushes_of(route_to(best_), maze_);
  if (is_won_) return pushes;
  const std::uint32_t meeting = *other->positions_.find(positions_.boxes(best_), positions_.player(best_));
  const Shifts rest = pushes_of(other->route_to(meeting), other->maze_);
  pushes.insert(maze_.pulls ? pushes.begin() : pushes.end(), rest.begin(), rest.end());
  return pushes;
}

PackingOrder FeatureSearch::packing_order() const {
  return packing_order_of(route_to(best_), maze_, sinks_);
}

}  // namespace levelsmith::sokoban_solver
