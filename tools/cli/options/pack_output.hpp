#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/embedded.hpp"
#include "output/booklet/booklet.hpp"

namespace levelsmith {

/// The files of tools/web/player.
std::span<const EmbeddedFile> player_files();

}  // namespace levelsmith

namespace levelsmith::cli {

/// As `--format` names it.
using PackFormat = std::string;

Value<PackFormat> pack_format_value();

/// The format that a file's extension stands for. Throws `InputError` for any other.
PackFormat pack_format_of(const std::string& file);

struct PackFile {
  /// `-` for stdout.
  std::string path;
  std::string bytes;
};

/// One file; or for a contest, its inputs and their answers, with names made from `path`.
std::vector<PackFile> pack_files(const Pack& pack, const PackFormat& format, const std::string& path,
                                 Extent paper);

/// `--out` and the options that shape it. No file is put in place until all have been written in full.
class PackOutputs {
 public:
  void add_to(Usage& usage);
  /// Throws `InputError` for outputs that cannot be, before any work is done.
  void check();
  [[nodiscard]] bool has(const PackFormat& format) const;

  void stage(const Pack& pack);
  void stage_file(const std::string& path, std::string_view bytes, Writing writing);
  /// Puts the files in place, prints what is for stdout, and returns the files' names.
  std::vector<std::string> commit();

  [[nodiscard]] bool shows_solutions() const { return !hides_solutions_; }

 private:
  [[nodiscard]] PackFormat format_for(const std::string& output) const;

  std::vector<std::string> outputs_;
  std::optional<PackFormat> format_;
  Extent paper_ = a4_paper;
  bool hides_solutions_ = false;
  std::list<StagedFile> staged_;
  std::vector<std::string> paths_;
  std::string printed_;
};

}  // namespace levelsmith::cli
