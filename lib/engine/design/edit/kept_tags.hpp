#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "engine/rating/rater.hpp"

namespace levelsmith {

/// The tags that a level's edits must keep. Each board that is passed must be the last that the rater scored.
class KeptTags {
 public:
  KeptTags() = default;
  /// Those of the required tags that the board has; if it is not solved, those that it could have.
  KeptTags(Rater& rater, const Game& game, const Board& board, bool is_solved,
           const std::vector<std::string>& required) {
    const Game* const games = &game;
    for (std::string& tag : tags_of({&games, 1})) {
      if (std::ranges::count(required, tag) > 0 && (!is_solved || rater.has_tag(game, board, tag)))
        tags_.push_back(std::move(tag));
    }
  }

  [[nodiscard]] bool empty() const { return tags_.empty(); }
  [[nodiscard]] bool hold(Rater& rater, const Game& game, const Board& board) const {
    return std::ranges::all_of(tags_,
                               [&](const std::string& tag) { return rater.has_tag(game, board, tag); });
  }

 private:
  std::vector<std::string> tags_;
};

}  // namespace levelsmith
