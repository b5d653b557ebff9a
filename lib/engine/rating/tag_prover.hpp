#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "engine/rating/level_analysis.hpp"
#include "engine/rating/tag.hpp"

namespace levelsmith {

using TagSet = std::bitset<tag_names.size()>;

/// Those of the wanted tags that the study's graph proves. `shortest` is `GraphAnalysis::shortest_path`, and
/// `playthrough` any of the studied board.
TagSet prove_tags(const Game& game, LevelAnalysis& study, const Playthrough& playthrough,
                  const std::vector<std::uint32_t>& shortest, TagSet wanted);

}  // namespace levelsmith
