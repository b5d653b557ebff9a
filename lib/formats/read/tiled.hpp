#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "formats/read/draft.hpp"

// Maps of the editor Tiled. What cannot be read throws `BadRecord`.
namespace levelsmith {

bool is_tiled_map(const nlohmann::json& object);
/// The map starts on that line.
Entry entry_of_tiled_map(const nlohmann::json& map, int line, Input& input);

/// Empty unless the line, just taken, opens a .tmx file.
std::optional<Entry> read_tmx(const Line& line, Input& input);

}  // namespace levelsmith
