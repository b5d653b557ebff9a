#pragma once

#include <span>

#include "games/expander.hpp"
#include "games/guide.hpp"
#include "search/budget.hpp"
#include "search/search_result.hpp"

namespace levelsmith {

/// A breadth-first search that has finished some layers without a win.
template <int KeyWords>
struct Handover {
  std::span<const Bits<KeyWords>> expanded;
  std::span<const Bits<KeyWords>> frontier;
  SearchProgress reached;
};

/// Carries a search on, over all the threads of the task arena. The path goes back as far as the frontier.
/// `guide` may be null.
template <int KeyWords>
SearchResult<KeyWords> search_in_layers(const Expander<KeyWords>& level, const Guide* guide,
                                        const Budget& budget, const Handover<KeyWords>& known,
                                        bool want_path);

}  // namespace levelsmith
