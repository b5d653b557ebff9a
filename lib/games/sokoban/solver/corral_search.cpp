#include "games/sokoban/solver/corral_search.hpp"

namespace levelsmith::sokoban_solver {

CorralSearch::CorralSearch(const Maze& maze, bool fills_targets)
    : maze_(maze), fills_targets_(fills_targets), numbers_(maze.size, no_node) {}

void CorralSearch::number_nodes(std::span<const Square> boxes) {
  for (const Square square : squares_) numbers_[square] = no_node;
  squares_.clear();
  const auto take = [&](int square, std::size_t number) {
    if (!maze_.is_floor(square) || numbers_[square] != no_node) return;
    numbers_[square] = static_cast<std::uint8_t>(number);
    squares_.push_back(static_cast<Square>(square));
  };
  for (const Square square : boxes) take(square, squares_.size());
  for (std::size_t at = 0; at < squares_.size() && squares_.size() + maze_.steps.size() <= most_squares;
       ++at) {
    for (const int step : maze_.steps) take(squares_[at] + step, squares_.size());
  }
  square_count_ = static_cast<int>(squares_.size());
  int count = square_count_;
  for (const Square first : maze_.floors) {
    if (numbers_[first] != no_node) continue;
    // Pieces of floor that have to share the last node become connected, which again can only help.
    count = std::min(count + 1, word_bits);
    std::size_t at = squares_.size();
    for (take(first, count - 1); at < squares_.size(); ++at) {
      for (const int step : maze_.steps) take(squares_[at] + step, count - 1);
    }
  }
  all_ = ~Nodes{0} >> (word_bits - count);
}

void CorralSearch::link_nodes() {
  for (Node& node : nodes_) node.neighbours = node.step_count = 0;
  targets_ = 0;
  for (int number = 0; number < square_count_; ++number) {
    const int square = squares_[number];
    Node& node = nodes_[number];
    if (maze_.is_target(square)) targets_ |= node_at(square);
    for (int way = 0; way < 4; ++way) {
      const int to = square + maze_.steps[way];
      if (!maze_.is_floor(to)) continue;
      node.neighbours |= node_at(to);
      nodes_[numbers_[to]].neighbours |= node_at(square);
      const int stand = maze_.stand(square, way);
      const int after = maze_.after(square, way);
      if (maze_.alive[to] == 0 || !maze_.is_floor(stand) || !maze_.is_floor(after)) continue;
      node.steps[node.step_count++] = {node_at(stand),
                                       (node_at(stand) | node_at(to) | node_at(after)) & ~node_at(square),
                                       numbers_[to] < square_count_ ? node_at(to) : 0, node_at(after)};
    }
  }
}

CorralSearch::Nodes CorralSearch::spread(Nodes from, Nodes within) const {
  for (Nodes fresh = from; fresh != 0; from |= fresh) {
    Nodes next = 0;
    for (; fresh != 0; fresh &= fresh - 1) next |= nodes_[std::countr_zero(fresh)].neighbours;
    fresh = next & within & ~from;
  }
  return from;
}

CorralSearch::Nodes CorralSearch::frozen(Nodes boxes) const {
  for (Nodes before = 0; boxes != before;) {
    before = boxes;
    for (Nodes rest = boxes; rest != 0; rest &= rest - 1) {
      const Node& node = nodes_[std::countr_zero(rest)];
      bool can_move = false;
      for (int step = 0; step < node.step_count; ++step)
        can_move |= (node.steps[step].needs_free & boxes) == 0;
      boxes ^= can_move ? rest & -rest : 0;
    }
  }
  return boxes;
}

void CorralSearch::offer(Nodes boxes, Nodes player, int boxes_before) {
  ++states_;
  const Nodes fixed = frozen(boxes);
  if ((fixed & ~targets_) != 0) return;
  Nodes reach = spread(player, ~boxes);
  const Nodes in_the_way = (spread(all_ & ~reach & ~boxes, boxes) & boxes) | fixed;
  if (in_the_way != boxes) reach = spread(reach, ~in_the_way);
  touched_ |= reach | boxes;
  can_finish_ |= (in_the_way & ~targets_) == 0;
  const Bits<2> key{{in_the_way, reach}};
  const std::uint32_t known = seen_.size();
  seen_.insert({&key, 1}, [](std::uint32_t /*state*/) {});
  if (seen_.size() == known) return;
  (count_bits(in_the_way) < boxes_before ? promising_ : waiting_).push_back({in_the_way, reach});
}

std::optional<Square> CorralSearch::refute(std::span<const Square> boxes, Square player,
                                           const Layout& whole) {
  constexpr std::size_t most_states = 200;
  number_nodes(boxes);
  link_nodes();
  Nodes empty_targets = 0;
  for (const Square target : maze_.targets)
    empty_targets |= fills_targets_ && whole.is_free(target) ? node_at(target) : 0;
  seen_.clear();
  promising_.clear();
  waiting_.clear();
  touched_ = 0;
  can_finish_ = false;
  offer(low_bits(static_cast<int>(boxes.size())), node_at(player), 0);
  for (std::size_t next = 0; !promising_.empty() || next < waiting_.size();) {
    if ((can_finish_ && (empty_targets & ~touched_) == 0) || seen_.size() > most_states) return std::nullopt;
    const State state = promising_.empty() ? waiting_[next++] : promising_.back();
    if (!promising_.empty()) promising_.pop_back();
    for (Nodes rest = state.boxes; rest != 0; rest &= rest - 1) {
      const Node& node = nodes_[std::countr_zero(rest)];
      for (const Step& step : std::span(node.steps).first(node.step_count)) {
        if ((step.stand & state.reach) != 0 && (step.needs_free & state.boxes) == 0)
          offer(state.boxes ^ (rest & -rest) ^ step.to, step.after, count_bits(state.boxes));
      }
    }
  }
  if (!can_finish_) return 0;
  for (const Square target : maze_.targets) {
    if (fills_targets_ && whole.is_free(target) && (node_at(target) & touched_) == 0) return target;
  }
  return std::nullopt;
}

}  // namespace levelsmith::sokoban_solver
