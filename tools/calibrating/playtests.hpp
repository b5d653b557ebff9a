#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "calibrating/level_index.hpp"
#include "engine/calibration/calibration.hpp"

namespace levelsmith::cli {

/// The rows of all the files.
struct Playtests {
  /// Of the column that was read, in the first file.
  std::string heading;
  /// By the level's id. `Trial::level` is not set.
  std::map<std::string, std::vector<Trial>> trials;
};

/// Says on stderr which rows it leaves out. Throws `InputError` for a file that cannot be read, or if no row
/// is left.
Playtests gather_playtests(const std::vector<std::string>& files, std::string_view wanted_measure,
                           LevelIndex& index);

}  // namespace levelsmith::cli
