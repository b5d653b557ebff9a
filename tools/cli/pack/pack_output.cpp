#include "cli/pack/pack_output.hpp"

#include <algorithm>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/file_format.hpp"
#include "output/packs/web_page.hpp"

namespace levelsmith::cli {

void PackOutputs::add_to(Usage& usage, const Catalog& catalog) {
  setting_ = {catalog, player_files()};
  std::vector<PackFormat> formats = pack_formats(catalog);
  for (const FileFormat* format : catalog.source_formats()) {
    if (std::ranges::count(formats, format->about.name) == 0) formats.emplace_back(format->about.name);
  }
  usage.list("--out", outputs_, path(), "A file to write; may be repeated")
      .shown_default("a table on stdout");
  usage.option("--format", format_, one_of(formats, "FORMAT"), "Overrides the extension");
  usage.flag("--no-solutions", hides_solutions_, "Leave out solutions, and with them the page's hints");
  usage.flag("--playtest", is_playtest_, "Give the page the testers' export, difficulties and solutions");
  usage.option("--unlock", unlock_, count<std::size_t>(0, 10'000),
               "The page opens only so many unsolved levels at a time; 0 for all");
  usage
      .option("--paper", setting_.paper,
              choice<Extent>({{"a4", a4_paper}, {"letter", letter_paper}}, "PAPER"), "The booklet's paper")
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

void PackOutputs::stage(Pack pack) {
  staged_.clear();
  paths_.clear();
  printed_.clear();
  if (pack.levels.empty()) return;
  pack.shows_solutions = !hides_solutions_;
  pack.is_playtest = is_playtest_;
  pack.theme.unlock = unlock_.value_or(pack.theme.unlock);
  for (const std::string& output : outputs_) {
    for (const auto& [file, bytes] : pack_files(pack, format_for(output, pack), output, setting_)) {
      if (file == "-") {
        printed_ += bytes;
      } else {
        staged_.emplace_back(file, bytes);
        paths_.push_back(terminal_safe(file));
      }
    }
  }
}

std::vector<std::string> PackOutputs::commit() {
  for (StagedFile& file : staged_) file.commit();
  print(printed_);
  return paths_;
}

PackFormat PackOutputs::format_for(const std::string& output, const Pack& pack) const {
  return format_ ? *format_ : pack_format_of(output, setting_.games, pack);
}

}  // namespace levelsmith::cli
