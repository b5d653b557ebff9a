#pragma once

#include <string>

#include "engine/calibration/game_findings.hpp"

namespace levelsmith {

/// Each ends with a newline.
std::string findings_text(const GameFindings& findings);
std::string findings_line(const GameFindings& findings);

}  // namespace levelsmith
