#pragma once

#include <span>

#include "engine/game/heuristic.hpp"
#include "engine/graph/budget.hpp"
#include "engine/graph/expander.hpp"
#include "engine/search/search_result.hpp"

namespace levelsmith {

/// A breadth-first search that has finished some layers without a win.
template <int KeyWords>
struct Handover {
  std::span<const Bits<KeyWords>> expanded;
  std::span<const Bits<KeyWords>> frontier;
  SearchProgress reached;
};

/// Carries a search on, over all the threads of the task arena. The path goes back as far as the frontier.
/// `heuristic` may be null.
template <int KeyWords>
SearchResult<KeyWords> search_in_layers(const Expander<KeyWords>& level, const Heuristic* heuristic,
                                        const Budget& budget, const Handover<KeyWords>& known,
                                        bool want_path);

}  // namespace levelsmith
