#pragma once

#include <string>

#include "engine/drawing/path.hpp"
#include "output/packs/pack.hpp"

namespace levelsmith {

// In points.
inline constexpr Extent a4_paper{595, 842};
inline constexpr Extent letter_paper{612, 792};

/// A PDF with a cover, the rules, the puzzles and, if the pack shows them, the solutions.
std::string pack_booklet(const Pack& pack, Extent paper);

}  // namespace levelsmith
