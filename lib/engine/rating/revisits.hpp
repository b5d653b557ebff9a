#pragma once

#include <cstdint>
#include <vector>

#include "engine/game/playthrough.hpp"
#include "engine/graph/graph_analysis.hpp"

namespace levelsmith {

/// Whether it can be proved that every solution stands on some cell twice, in a game with one player.
/// The question is a hard one in general, so a level that would take too long gets no for an answer.
bool needs_revisit(const StateGraph& graph, const GraphAnalysis& analysis, const Playthrough& playthrough,
                   const std::vector<std::uint32_t>& shortest);

}  // namespace levelsmith
