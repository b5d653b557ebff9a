#pragma once

#include <string>
#include <vector>

#include "engine/game/catalog.hpp"
#include "engine/game/level.hpp"

namespace levelsmith::cli {

/// Prints levels for `--format level`, or for a format whose files hold their game's rules too.
class LevelOutput {
 public:
  explicit LevelOutput(const Catalog& catalog) : catalog_(catalog) {}

  /// A command's other formats, followed by those that hold rules.
  [[nodiscard]] std::vector<std::string> after(std::vector<std::string> formats) const;
  [[nodiscard]] bool prints(const std::string& format) const;

  /// Throws `InputError` for a level that the format cannot hold.
  void add(const Level& level, const std::string& format);
  /// A file with rules comes only now, as what precedes its levels depends on them.
  void finish();

 private:
  [[nodiscard]] const FileFormat* holding_rules(const std::string& name) const;

  const Catalog& catalog_;
  const FileFormat* format_ = nullptr;
  std::vector<Level> waiting_;
  bool has_printed_ = false;
};

}  // namespace levelsmith::cli
