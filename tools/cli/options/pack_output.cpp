#include "cli/options/pack_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/write/conversion.hpp"
#include "games/registry.hpp"
#include "output/booklet/booklet.hpp"
#include "output/packs/exports.hpp"
#include "output/packs/web_page.hpp"

namespace levelsmith::cli {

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
  std::vector<std::string> names{"table", "html", "pdf", "json", "jsonl", "csv"};
  for (const FileFormat* format : written_formats(all_games())) {
    if (!format->about.extensions.empty()) names.emplace_back(format->about.name);
  }
  return one_of(std::move(names), "FORMAT");
}

PackFormat pack_format_of(const std::string& file) {
  if (file == "-") return "table";
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension == ".htm") return "html";
  std::vector<std::string_view> known{".html", ".pdf", ".json", ".jsonl", ".csv"};
  if (std::ranges::count(known, extension) > 0) return extension.substr(1);
  for (const FileFormat* format : written_formats(all_games())) {
    if (std::ranges::count(format->about.extensions, extension) > 0) return PackFormat(format->about.name);
    if (!format->about.extensions.empty()) known.push_back(format->about.extensions.front());
  }
  throw InputError(fmt::format("cannot tell a format from the name {}; end it in {}, or give --format",
                               terminal_safe(file), fmt::join(known, ", ")));
}

std::vector<PackFile> pack_files(const Pack& pack, const PackFormat& format, const std::string& path,
                                 Extent paper) {
  if (format == "html") return {{path, pack_web_page(pack, player_files())}};
  if (format == "pdf") return {{path, pack_booklet(pack, paper)}};
  if (format == "json") return {{path, pack_json(pack)}};
  if (format == "jsonl") return {{path, pack_json_lines(pack)}};
  if (format == "csv") return {{path, pack_csv(pack)}};
  if (format == "contest") return contest_pack_files(pack, path);
  for (const FileFormat* written : written_formats(all_games())) {
    if (written->about.name == format) return {{path, pack_in_format(pack, *written)}};
  }
  return {{path, pack_table(pack)}};
}

void PackOutputs::add_to(Usage& usage) {
  usage.list("--out", outputs_, path(), "A file to write; may be repeated")
      .shown_default("a table on stdout");
  usage.option("--format", format_, pack_format_value(), "Overrides the extension");
  usage.flag("--no-solutions", hides_solutions_, "Leave out solutions, and with them the page's hints");
  usage
      .option("--paper", paper_, choice<Extent>({{"a4", a4_paper}, {"letter", letter_paper}}, "PAPER"),
              "The booklet's paper")
      .shown_default("a4");
}

void PackOutputs::check() {
  if (outputs_.empty()) outputs_.emplace_back("-");
  for (const std::string& output : outputs_) {
    if (format_for(output) == "pdf" && output == "-" && is_terminal(Stream::out))
      throw InputError("a PDF needs a file; give --out");
  }
}

bool PackOutputs::has(const PackFormat& format) const {
  return std::ranges::any_of(outputs_,
                             [&](const std::string& output) { return format_for(output) == format; });
}

void PackOutputs::stage(const Pack& pack) {
  for (const std::string& output : outputs_) {
    for (const auto& [file, bytes] : pack_files(pack, format_for(output), output, paper_))
      stage_file(file, bytes, Writing::output);
  }
}

void PackOutputs::stage_file(const std::string& path, std::string_view bytes, Writing writing) {
  if (path == "-") {
    printed_ += bytes;
    return;
  }
  staged_.emplace_back(path, bytes, writing);
  paths_.push_back(terminal_safe(path));
}

std::vector<std::string> PackOutputs::commit() {
  for (StagedFile& file : staged_) file.commit();
  print(printed_);
  return paths_;
}

PackFormat PackOutputs::format_for(const std::string& output) const {
  return format_ ? *format_ : pack_format_of(output);
}

}  // namespace levelsmith::cli
