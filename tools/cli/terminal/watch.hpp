#pragma once

#include <functional>
#include <string>
#include <vector>

namespace levelsmith::cli {

/// Runs the action, and again whenever a file among the paths, or in a folder among them, has changed, come
/// or gone. It returns once the program is interrupted.
void watch_paths(const std::vector<std::string>& paths, const std::function<void()>& action);

}  // namespace levelsmith::cli
