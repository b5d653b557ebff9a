#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "engine/drawing/canvas.hpp"

namespace levelsmith {

/// What `draw` draws, as the list of steps that tools/web/player/artwork.js plays back. It may hold no text.
nlohmann::ordered_json record_drawing(const std::function<void(Canvas&)>& draw);

}  // namespace levelsmith
