#include "games/sokoban/solver/guide.hpp"
#include "games/sokoban/solver/push_bound.hpp"

namespace levelsmith::sokoban_solver {
namespace {

class TargetGuide final : public Guide {
 public:
  explicit TargetGuide(const Maze& maze) : maze_(maze), matching_(maze), without_(maze.box_count()) {}

  void study(const Layout& layout) override {
    left_ = static_cast<int>(
        std::ranges::count_if(layout.boxes(), [&](Square square) { return !is_settled(square); }));
    total_ = matching_.of(layout.boxes());
  }

  // The box keeps its target or swaps with one other box, which is near enough to a new matching.
  void lift(Square from) override {
    from_ = from;
    int own = 0;
    while (matching_.box_of(own) != from) ++own;
    for (int target = 0; target < maze_.box_count(); ++target) {
      const int other = matching_.box_of(target);
      without_[target] =
          total_ - maze_.distance(from, own) + maze_.distance(other, own) - maze_.distance(other, target);
    }
  }

  bool rate(const Place& place, Features& features) const override {
    const int* const distances = &maze_.distances[place.square * without_.size()];
    int least = std::numeric_limits<int>::max();
    for (std::size_t target = 0; target < without_.size(); ++target)
      least = std::min(least, without_[target] + distances[target]);
    features[distance] = least;
    features[left] = left_ + (is_settled(from_) ? 1 : 0) - (is_settled(place.square) ? 1 : 0);
    return is_settled(place.square);
  }

  [[nodiscard]] bool is_settled(Square square) const override { return maze_.is_target(square); }

 private:
  const Maze& maze_;
  PushBound matching_;
  int left_ = 0;
  int total_ = 0;
  Square from_ = 0;
  /// By target: the steps of the other boxes if the lifted one goes there.
  std::vector<int> without_;
};

}  // namespace

std::unique_ptr<Guide> guide_to_targets(const Maze& maze) {
  return std::make_unique<TargetGuide>(maze);
}

}  // namespace levelsmith::sokoban_solver
