#include "cli/pack/pack_output.hpp"

#include <algorithm>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/packs/web_page.hpp"

namespace levelsmith::cli {

void PackOutputs::add_to(Usage& usage, Games games) {
  setting_ = {games, player_files()};
  usage.list("--out", outputs_, path(), "A file to write; may be repeated")
      .shown_default("a table on stdout");
  usage.option("--format", format_, one_of(pack_formats(games), "FORMAT"), "Overrides the extension");
  usage.flag("--no-solutions", hides_solutions_, "Leave out solutions, and with them the page's hints");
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
  for (const std::string& output : outputs_) {
    for (const auto& [file, bytes] : pack_files(pack, format_for(output), output, setting_)) {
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

PackFormat PackOutputs::format_for(const std::string& output) const {
  return format_ ? *format_ : pack_format_of(output, setting_.games);
}

}  // namespace levelsmith::cli
