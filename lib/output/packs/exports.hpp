#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/packs/pack.hpp"

// A pack in the text formats of docs/packs.md.
namespace levelsmith {

std::string pack_table(const Pack& pack);
/// The difficulty of each level as a bar, in at most `width` columns beside the labels. A row is a band.
std::string pack_plot(const Pack& pack, std::size_t width);
std::string pack_json(const Pack& pack);
std::string pack_json_lines(const Pack& pack);
std::string pack_csv(const Pack& pack);
/// Throws `InputError` for a level that the format cannot hold.
std::string pack_in_format(const Pack& pack, const FileFormat& format);

struct ContestFile {
  std::string input;
  std::string answers;
};

/// Why the level's contest could not set it, if it could not.
std::optional<std::string> contest_objection(const Level& level);

/// As many files as the contest's limit on cases makes necessary. Throws `InputError` for a pack of several
/// games, or with a level that the contest could not set.
std::vector<ContestFile> pack_contest_files(const Pack& pack);

}  // namespace levelsmith
