#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/game/catalog.hpp"
#include "output/pack_files/pack_files.hpp"

namespace levelsmith::cli {

/// `--out` and the options that shape it. No file is put in place until all have been written in full.
class PackOutputs {
 public:
  void add_to(Usage& usage, const Catalog& catalog);
  /// Throws `InputError` for outputs that cannot be, before any work is done.
  void check();
  [[nodiscard]] bool has(const PackFormat& format) const;

  /// In the place of what was staged before. An empty pack has no files.
  void stage(Pack pack);
  /// Puts the files in place, prints what is for stdout, and returns the files' names.
  std::vector<std::string> commit();

 private:
  [[nodiscard]] PackFormat format_for(const std::string& output, const Pack& pack = {}) const;

  std::vector<std::string> outputs_;
  std::optional<PackFormat> format_;
  PackSetting setting_;
  bool hides_solutions_ = false;
  bool is_playtest_ = false;
  std::optional<std::size_t> unlock_;
  std::list<StagedFile> staged_;
  std::vector<std::string> paths_;
  std::string printed_;
};

}  // namespace levelsmith::cli
