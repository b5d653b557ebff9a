#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "engine/design/generate/generator.hpp"

// What `generate` tells of a run.
namespace levelsmith {

std::string progress_text(const generation::Plan& plan, const generation::Progress& progress,
                          std::chrono::duration<double> elapsed);

/// Candidates tried, levels kept, and why the rest were rejected, in two lines.
std::string summary_text(const generation::Progress& progress, const std::string& database);

/// What is missing, and what to try. The ending is unknown for a run that was finished earlier.
std::string shortfall_text(const generation::Plan& plan, const generation::Progress& progress,
                           std::optional<generation::Ending> ending);

}  // namespace levelsmith
