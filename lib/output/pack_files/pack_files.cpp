#include "output/pack_files/pack_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/write/conversion.hpp"
#include "output/packs/exports.hpp"
#include "output/packs/web_page.hpp"

namespace levelsmith {
namespace {

std::vector<PackFile> contest_pack_files(const Pack& pack, const std::filesystem::path& path) {
  if (path == "-" || path.extension() == ".out") {
    throw InputError(
        "a contest's answers go in a .out file beside its input; name the input, as in --out round.in");
  }
  const std::vector<ContestFile> parts = pack_contest_files(pack);
  std::vector<PackFile> files;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::string stem = std::filesystem::path(path).replace_extension();
    if (parts.size() > 1) stem += fmt::format("-{:0{}}", i + 1, std::to_string(parts.size()).size());
    files.push_back({stem + path.extension().string(), parts[i].input});
    files.push_back({stem + ".out", parts[i].answers});
  }
  return files;
}

/// The game's own file, for a game that came from one.
const FileFormat* format_with_rules(const Game& game) {
  const auto formats = game.formats();
  const auto found =
      std::ranges::find_if(formats, [](const FileFormat* it) { return it->about.holds_rules; });
  return found == formats.end() ? nullptr : *found;
}

const FileFormat* format_with_rules(const Pack& pack) {
  return pack.games().size() == 1 ? format_with_rules(*pack.games().front()) : nullptr;
}

}  // namespace

std::vector<PackFormat> pack_formats(Games games) {
  std::vector<std::string> names{"table", "html", "pdf", "json", "jsonl", "csv"};
  for (const FileFormat* format : written_formats(games)) {
    if (!format->about.extensions.empty()) names.emplace_back(format->about.name);
  }
  for (const Game* game : games) {
    const FileFormat* own = format_with_rules(*game);
    if (own != nullptr && std::ranges::count(names, own->about.name) == 0)
      names.emplace_back(own->about.name);
  }
  return names;
}

PackFormat pack_format_of(const std::string& file, Games games, const Pack& pack) {
  if (file == "-") return "table";
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (const FileFormat* own = format_with_rules(pack); own != nullptr && extension == ".txt")
    return PackFormat(own->about.name);
  if (extension == ".htm") return "html";
  std::vector<std::string_view> known{".html", ".pdf", ".json", ".jsonl", ".csv"};
  if (std::ranges::count(known, extension) > 0) return extension.substr(1);
  for (const FileFormat* format : written_formats(games)) {
    if (std::ranges::count(format->about.extensions, extension) > 0) return PackFormat(format->about.name);
    if (!format->about.extensions.empty()) known.push_back(format->about.extensions.front());
  }
  throw InputError(fmt::format("cannot tell a format from the name {}; end it in {}, or give --format",
                               terminal_safe(file), fmt::join(known, ", ")));
}

std::string pack_extension(const PackFormat& format, Games games) {
  for (const FileFormat* written : written_formats(games)) {
    if (written->about.name == format && !written->about.extensions.empty())
      return std::string(written->about.extensions.front());
  }
  const bool is_own_extension =
      std::ranges::count(std::array{"html", "pdf", "json", "jsonl", "csv"}, format) > 0;
  return is_own_extension ? "." + format : ".txt";
}

std::vector<PackFile> pack_files(const Pack& pack, const PackFormat& format, const std::string& path,
                                 const PackSetting& setting) {
  if (format == "html") return {{path, pack_web_page(pack, setting.player)}};
  if (format == "pdf") return {{path, pack_booklet(pack, setting.paper)}};
  if (format == "json") return {{path, pack_json(pack)}};
  if (format == "jsonl") return {{path, pack_json_lines(pack)}};
  if (format == "csv") return {{path, pack_csv(pack)}};
  if (format == "contest") return contest_pack_files(pack, path);
  for (const FileFormat* written : written_formats(setting.games)) {
    if (written->about.name == format) return {{path, pack_in_format(pack, *written)}};
  }
  if (format == "table") return {{path, pack_table(pack)}};
  const FileFormat* own = format_with_rules(pack);
  if (own == nullptr || own->about.name != format)
    throw InputError(
        fmt::format("the format {} holds the levels of one game that came from such a file", format));
  return {{path, pack_in_format(pack, *own)}};
}

}  // namespace levelsmith
