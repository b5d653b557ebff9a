#pragma once

#include "games/sokoban/solver/layout.hpp"

namespace levelsmith::sokoban_solver {

/// Sets of boxes that are known to lose, in a trie, so that a look-up follows only boxes that are there.
class Patterns {
 public:
  /// The boxes are in order. They lose with the player in the region, while `empty_target`, if any, is empty.
  void add(std::span<const Square> boxes, std::span<const Square> region, Square empty_target) {
    std::uint32_t at = 0;
    for (const Square square : boxes) {
      const auto found = std::ranges::find(forks_[at].branches, square, &Branch::square);
      if (found != forks_[at].branches.end()) {
        at = found->fork;
        continue;
      }
      forks_[at].branches.push_back({square, static_cast<std::uint32_t>(forks_.size())});
      at = static_cast<std::uint32_t>(forks_.size());
      forks_.emplace_back();
    }
    forks_[at].endings.push_back({Maze::set_of(region), empty_target});
    ++count_;
  }

  [[nodiscard]] bool match(const Layout& layout, Square player, std::uint32_t at = 0) const {
    for (const Ending& ending : forks_[at].endings) {
      if (ending.region.test(player) && !layout.has_box(ending.empty_target)) return true;
    }
    return std::ranges::any_of(forks_[at].branches, [&](const Branch& branch) {
      return layout.has_box(branch.square) && match(layout, player, branch.fork);
    });
  }

  [[nodiscard]] std::size_t memory_bytes() const {
    return forks_.size() * 3 * sizeof(Fork) + count_ * sizeof(Ending);
  }

 private:
  struct Branch {
    Square square = 0;
    std::uint32_t fork = 0;
  };
  struct Ending {
    Maze::Set region;
    Square empty_target = 0;
  };
  struct Fork {
    std::vector<Branch> branches;
    std::vector<Ending> endings;
  };

  std::vector<Fork> forks_{1};
  std::size_t count_ = 0;
};

}  // namespace levelsmith::sokoban_solver
