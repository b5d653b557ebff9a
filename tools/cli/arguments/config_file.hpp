#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace levelsmith::cli {

struct Setting {
  /// In lower case, with dashes between its words and none in front.
  std::string key;
  std::vector<std::string> values;
  std::size_t line = 0;
  /// A value is a number with a point, whose spelling is lost.
  bool has_fraction = false;
};

/// The settings under one `[name]` or `[[name]]`, in the file's order.
struct Section {
  std::string name;
  std::size_t line = 0;
  std::vector<Setting> settings;
};

/// Reads a TOML file. The first section has no name, and holds what stands above any heading. Throws
/// `InputError`.
std::vector<Section> read_config_file(const std::string& file);

}  // namespace levelsmith::cli
