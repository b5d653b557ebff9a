#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "output/arranging/arrangement.hpp"

namespace levelsmith {

/// Where two wishes for a pack cannot both be met, a phrase each.
using Disputes = std::vector<std::string>;

/// Makes in `ours` the changes that led from `base` to `theirs`, and keeps its own. Where both changed one
/// thing differently, theirs is taken. This is how a lock file's changes come in, and how an edit is undone.
[[nodiscard]] Disputes merge_changes(Arrangement& ours, const Arrangement& base, const Arrangement& theirs);

/// How many places were added, removed, moved or given another level.
std::size_t arrangement_distance(const Arrangement& first, const Arrangement& second);

}  // namespace levelsmith
