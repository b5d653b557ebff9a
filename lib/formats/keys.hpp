#pragma once

#include <string_view>
#include <vector>

#include "formats/draft.hpp"

// The `key: value` lines of a draft. Each of these adds its findings to the entry.
namespace levelsmith {

/// Takes the name, author, par and, unless the entry has one, the game. False when the game is in doubt.
bool read_level_keys(const Draft& draft, Entry& entry);

/// Takes the keys that describe the board. False when one is not of the entry's game.
bool read_extra_keys(const Draft& draft, Entry& entry, std::vector<Extra>& extras);
/// For formats that describe all of the board themselves. False when there is such a key.
bool refuse_extra_keys(const Draft& draft, Entry& entry);

/// Needs a playable board.
void read_solution_key(const Draft& draft, Entry& entry);

/// Whether a line such as `autor: Ann` is meant as a key, rather than as a title such as `Chapter: One`.
bool is_meant_as_key(std::string_view text);

}  // namespace levelsmith
