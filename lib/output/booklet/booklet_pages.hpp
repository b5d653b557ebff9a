#pragma once

#include <functional>
#include <vector>

#include "engine/drawing/canvas.hpp"
#include "output/packs/pack.hpp"

/// The sections of a booklet. Each fills `body` on as many pages as it needs; the pack must outlast them.
namespace levelsmith::booklet {

inline constexpr Colour ink{0x1f2430};
inline constexpr Colour quiet_ink{0x555b69};
inline constexpr Pen hairline{{0xb9bdc7}, 0.6};

using Page = std::function<void(Canvas&)>;

Page cover(const Pack& pack, Rect body);
std::vector<Page> rules_pages(const Pack& pack, Rect body);
/// Of the levels from `begin` up to `end`.
std::vector<Page> puzzle_pages(const Pack& pack, std::size_t begin, std::size_t end, Rect body);
std::vector<Page> solution_pages(const Pack& pack, Rect body);

}  // namespace levelsmith::booklet
