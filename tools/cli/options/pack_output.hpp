#pragma once

#include <string>
#include <vector>

#include "cli/arguments/values.hpp"
#include "engine/drawing/path.hpp"
#include "output/packs/pack.hpp"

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

}  // namespace levelsmith::cli
