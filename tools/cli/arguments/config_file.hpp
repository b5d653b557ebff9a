#pragma once

#include <functional>
#include <string>
#include <vector>

namespace levelsmith::cli {

struct Setting {
  /// In lower case, with dashes between its words and none in front.
  std::string key;
  std::vector<std::string> values;
};

/// Reads `option = value` lines. A value is typed as on the command line, or quoted, or is a `[list]`, so a
/// flat TOML file fits. An `InputError`, from here or from `apply`, comes out with the file and line.
///
/// CLI11's own reader keeps no line numbers, and cuts a quoted link at its `#`.
void read_config_file(const std::string& file, const std::function<void(const Setting&)>& apply);

}  // namespace levelsmith::cli
