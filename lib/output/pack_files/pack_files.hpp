#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/core/embedded.hpp"
#include "output/booklet/booklet.hpp"

// Every format that a pack can be written in.
namespace levelsmith {

/// As `--format` names it.
using PackFormat = std::string;

std::vector<PackFormat> pack_formats(Games games);
/// The format that a file's extension stands for. Throws `InputError` for any other. For a pack of one
/// game from a file, `.txt` is that file again.
PackFormat pack_format_of(const std::string& file, Games games, const Pack& pack = {});
/// With its dot.
std::string pack_extension(const PackFormat& format, Games games);

struct PackSetting {
  Games games;
  /// The files of tools/web/player.
  std::span<const EmbeddedFile> player;
  Extent paper = a4_paper;
};

struct PackFile {
  /// `-` for stdout.
  std::string path;
  std::string bytes;
};

/// One file; or for a contest, its inputs and their answers, with names made from `path`.
std::vector<PackFile> pack_files(const Pack& pack, const PackFormat& format, const std::string& path,
                                 const PackSetting& setting);

}  // namespace levelsmith
