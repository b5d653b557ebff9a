#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "core/canvas.hpp"

namespace levelsmith {

/// What `draw` draws, as the list of steps that tools/player/artwork.js plays back. It may hold no text.
nlohmann::ordered_json record_drawing(const std::function<void(Canvas&)>& draw);

}  // namespace levelsmith
