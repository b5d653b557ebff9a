#include "games/sokoban/solver/assignment.hpp"
#include "games/sokoban/solver/guide.hpp"

namespace levelsmith::sokoban_solver {
namespace {

/// A position has reached the last stage of the packing order whose squares all have a box.
class OrderGuide final : public Guide {
 public:
  OrderGuide(const Maze& maze, const PackingOrder& order) : maze_(maze), order_(order), entries_(maze.size) {
    Layout layout(maze);
    Squares boxes = order.first;
    int entry = 0;
    for (std::size_t step = 0;; ++step) {
      stages_.push_back({.squares = Maze::set_of(boxes)});
      if (step == order.steps.size()) break;
      const auto [from, to] = order.steps[step];
      if (from == 0) {
        layout.set(boxes);
        layout.join_obstacles();
        for (const Place& place : layout.origins(to)) entries_[place.square].set(entry);
        for (Stage& earlier : stages_) earlier.entries_left.set(entry);
        ++entry;
      }
      std::erase(boxes, from);
      boxes.push_back(to);
    }
  }

  void study(const Layout& layout) override {
    layout_ = &layout;
    Gap gap;
    const auto count = [&](Square square, int sign) {
      if (square == 0 || layout.has_box(square)) return;
      gap.count += sign;
      gap.sum += sign * square;
    };
    for (const Square square : order_.first) count(square, 1);
    reached_ = 0;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      stages_[stage].gap = gap;
      if (gap.count == 0) reached_ = static_cast<int>(stage);
      if (stage == order_.steps.size()) break;
      count(order_.steps[stage].from, -1);
      count(order_.steps[stage].to, 1);
    }
    total_ = 0;
    for (const Square square : layout.boxes()) total_ += maze_.nearest[square];
  }

  void lift(Square from) override {
    from_ = from;
    completions_.clear();
    const int last = static_cast<int>(order_.steps.size());
    for (int stage = last; stage >= 0; --stage) {
      const bool loses_box = stages_[stage].squares.test(from);
      const Gap& gap = stages_[stage].gap;
      const int missing = gap.count + (loses_box ? 1 : 0);
      left_ = last - stage + missing;
      if (missing == 0) break;
      if (missing == 1) completions_.emplace_back(gap.sum + (loses_box ? from : 0), last - stage);
    }
    const Targets& wanted = stages_[reached_].entries_left;
    assignment_.clear();
    for (const Square square : layout_->boxes()) {
      if (square != from && !is_settled(square)) assignment_.add(entries_[square] & wanted);
    }
    unassigned_ = wanted.count() - assignment_.size();
    spare_ = is_settled(from) ? Targets() : assignment_.spare(wanted);
  }

  bool rate(const Place& place, Features& features) const override {
    const int last = static_cast<int>(order_.steps.size());
    features[left] = left_ - (left_ > last && stages_[0].squares.test(place.square) ? 1 : 0);
    Targets served = entries_[place.square];
    bool belongs = is_settled(place.square);
    for (const auto& [square, steps_left] : completions_) {
      if (square != place.square) continue;
      features[left] = steps_left;
      if (last - steps_left > reached_)
        served = stages_[reached_].entries_left & ~stages_[last - steps_left].entries_left;
      belongs = true;
      break;
    }
    features[stranded] = unassigned_ - (served.intersects(spare_) ? 1 : 0);
    features[distance] = total_ - maze_.nearest[from_] + maze_.nearest[place.square];
    return belongs;
  }

  [[nodiscard]] bool is_settled(Square square) const override {
    return stages_[reached_].squares.test(square);
  }

 private:
  /// The squares of a stage that have no box. With one, their sum says which.
  struct Gap {
    int count = 0;
    int sum = 0;
  };

  struct Stage {
    Maze::Set squares;
    /// The later steps that bring in a box.
    Targets entries_left;
    Gap gap;
  };

  const Maze& maze_;
  PackingOrder order_;
  std::vector<Stage> stages_;
  /// By square: the steps that could bring in a box from there, past the boxes that are packed by then.
  std::vector<Targets> entries_;

  const Layout* layout_ = nullptr;
  int reached_ = 0;
  int total_ = 0;

  Square from_ = 0;
  int left_ = 0;
  /// The squares on which the lifted box would complete a stage, with the steps after it; the latest first.
  std::vector<std::pair<int, int>> completions_;
  Assignment assignment_;
  int unassigned_ = 0;
  Targets spare_;
};

}  // namespace

std::unique_ptr<Guide> guide_by_order(const Maze& maze, const PackingOrder& order) {
  return std::make_unique<OrderGuide>(maze, order);
}

}  // namespace levelsmith::sokoban_solver
