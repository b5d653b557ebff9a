#pragma once

#include "games/sokoban/bitboards.hpp"
#include "games/sokoban/solver/maze.hpp"

namespace levelsmith::sokoban_solver {

/// Gives as many boxes as possible a target of their own, from among those that each can get to.
class Assignment {
 public:
  void clear() {
    choices_.clear();
    taken_ = {};
  }

  /// False if the box has to go without.
  bool add(const Targets& choices) {
    choices_.push_back(choices);
    Targets tried;
    return place(static_cast<int>(choices_.size()) - 1, tried);
  }

  [[nodiscard]] int size() const { return taken_.count(); }

  /// Those of the targets that one more box could have, if need be after others have made way.
  [[nodiscard]] Targets spare(const Targets& targets) const {
    Targets found = targets & ~taken_;
    for (Targets before; found != before;) {
      before = found;
      (taken_ & ~found).for_each([&](int target) {
        if (choices_[holders_[target]].intersects(found)) found.set(target);
      });
    }
    return found;
  }

 private:
  bool place(int box_number, Targets& tried) {
    const auto take = [&](int target) {
      holders_[target] = static_cast<std::uint8_t>(box_number);
      taken_.set(target);
      return true;
    };
    const Targets& choices = choices_[box_number];
    if (choices.intersects(~taken_)) return take(sokoban::first_of(choices & ~taken_));
    while (choices.intersects(~tried)) {
      const int target = sokoban::first_of(choices & ~tried);
      tried.set(target);
      if (place(holders_[target], tried)) return take(target);
    }
    return false;
  }

  std::vector<Targets> choices_;
  Targets taken_;
  std::array<std::uint8_t, Targets::capacity> holders_{};
};

}  // namespace levelsmith::sokoban_solver
