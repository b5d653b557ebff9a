#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/calibration/calibration.hpp"

namespace levelsmith {

/// The rows of all the files.
struct Playtests {
  /// Of the column that was read, in the first file.
  std::string heading;
  /// By the level's id. `Trial::level` is not set.
  std::map<std::string, std::vector<Trial>> trials;
  /// Likewise. Empty where the files name none.
  std::map<std::string, std::string> collections;
};

/// How playtests reach files, levels and the user.
struct PlaytestSources {
  /// The text of a file, or of stdin for `-`.
  std::function<std::string(const std::string& file)> read;
  /// The id of the level that a row's cells name. Throws `InputError`, which says why there is none.
  std::function<std::string(const std::vector<std::string>& cells)> find_level;
  /// Told which rows are left out.
  std::function<void(std::string_view)> note;
};

/// Throws `InputError` for a file that cannot be read, or if no row is left.
Playtests gather_playtests(const std::vector<std::string>& files, std::string_view wanted_measure,
                           const PlaytestSources& sources);

}  // namespace levelsmith
