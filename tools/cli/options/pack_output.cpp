#include "cli/options/pack_output.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/booklet/booklet.hpp"
#include "output/packs/exports.hpp"
#include "output/packs/web_page.hpp"

namespace levelsmith {

std::span<const EmbeddedFile> player_files();

namespace cli {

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

}  // namespace

Value<PackFormat> pack_format_value() {
  using enum PackFormat;
  return choice<PackFormat>({{"table", table},
                             {"html", html},
                             {"pdf", pdf},
                             {"json", json},
                             {"jsonl", jsonl},
                             {"csv", csv},
                             {"level", level},
                             {"snakefall", snakefall},
                             {"contest", contest}},
                            "FORMAT");
}

PackFormat pack_format_of(const std::string& file) {
  using enum PackFormat;
  if (file == "-") return table;
  const std::map<std::string, PackFormat> formats{
      {".html", html}, {".htm", html},  {".pdf", pdf},     {".json", json},       {".jsonl", jsonl},
      {".csv", csv},   {".txt", level}, {".level", level}, {".links", snakefall}, {".in", contest}};
  const auto found = formats.find(lower_case(std::filesystem::path(file).extension().string()));
  if (found != formats.end()) return found->second;
  throw InputError(
      fmt::format("cannot tell a format from the name {}; end it in .html, .pdf, .json, .jsonl, .csv, .txt, "
                  ".links or .in, or give --format",
                  terminal_safe(file)));
}

std::vector<PackFile> pack_files(const Pack& pack, PackFormat format, const std::string& path, Extent paper) {
  switch (format) {
    case PackFormat::html:
      return {{path, pack_web_page(pack, player_files())}};
    case PackFormat::pdf:
      return {{path, pack_booklet(pack, paper)}};
    case PackFormat::json:
      return {{path, pack_json(pack)}};
    case PackFormat::jsonl:
      return {{path, pack_json_lines(pack)}};
    case PackFormat::csv:
      return {{path, pack_csv(pack)}};
    case PackFormat::level:
      return {{path, pack_level_file(pack)}};
    case PackFormat::snakefall:
      return {{path, pack_snakefall_links(pack)}};
    case PackFormat::contest:
      return contest_pack_files(pack, path);
    case PackFormat::table:
      break;
  }
  return {{path, pack_table(pack)}};
}

}  // namespace cli

}  // namespace levelsmith
