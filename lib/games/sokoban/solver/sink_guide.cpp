#include "games/sokoban/solver/guide.hpp"

namespace levelsmith::sokoban_solver {
namespace {

class SinkGuide final : public Guide {
 public:
  SinkGuide(const Maze& maze, bool fills, Random random)
      : maze_(maze), remoteness_(maze.size), noise_(maze.size) {
    sinks = {.exist = true, .fill_up = fills};
    std::vector<std::pair<int, Square>> by_distance;
    for (int target = 0; target < maze.box_count(); ++target) {
      int least = maze.no_way;
      for (const Square source : maze.sources) least = std::min(least, maze.distance(source, target));
      if (least > 0) by_distance.emplace_back(least, maze.targets[target]);
    }
    // One that takes any number of boxes must be well out of the way, or it tells nothing of the order.
    std::ranges::sort(by_distance);
    for (std::size_t at = fills ? 0 : by_distance.size() / 2; at < by_distance.size(); ++at)
      sinks.squares.set(by_distance[at].second);
    const int spread = 1 + random.below(6);
    for (const Square square : maze.floors) {
      remoteness_[square] = static_cast<int>(maze.floors.size());
      for (const auto& [least, sink] : by_distance) {
        if (sinks.squares.test(sink))
          remoteness_[square] =
              std::min(remoteness_[square], maze.distance(square, maze.target_numbers[sink]));
      }
      noise_[square] = random.below(spread);
    }
  }

  void study(const Layout& layout) override {
    left_ = total_ = 0;
    for (const Square square : layout.boxes()) {
      left_ += weight(square);
      total_ += cost(square);
    }
    if (sinks.fill_up) left_ -= maze_.box_count() - sinks.squares.count();
  }

  void lift(Square from) override { from_ = from; }

  bool rate(const Place& place, Features& features) const override {
    const bool sinks_box = sinks.squares.test(place.square);
    features[left] = left_ - weight(from_) + (sinks_box ? 0 : weight(place.square));
    // The nearest boxes leave first, and for the farthest sinks.
    features[distance] = sinks_box ? 16 * cost(from_) + 15 - std::min(place.steps / 4, 15)
                                   : total_ - cost(from_) + cost(place.square);
    return sinks_box || is_settled(place.square);
  }

  [[nodiscard]] bool is_settled(Square square) const override {
    return sinks.fill_up && maze_.is_target(square);
  }

 private:
  /// A box may stay on a target that is no sink, if the sinks have no room for it.
  [[nodiscard]] int weight(Square square) const { return sinks.fill_up && !maze_.is_target(square) ? 2 : 1; }
  [[nodiscard]] int cost(Square square) const { return remoteness_[square] + noise_[square]; }

  const Maze& maze_;
  std::vector<int> remoteness_;
  std::vector<int> noise_;
  int left_ = 0;
  int total_ = 0;
  Square from_ = 0;
};

}  // namespace

std::unique_ptr<Guide> guide_to_sinks(const Maze& maze, bool fills_sinks, Random random) {
  return std::make_unique<SinkGuide>(maze, fills_sinks, random);
}

}  // namespace levelsmith::sokoban_solver
