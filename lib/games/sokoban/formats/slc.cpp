#include <fmt/core.h>

#include <sstream>

#include "engine/core/text.hpp"
#include "formats/read/xml.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

Entry entry_of_element(pugi::xml_node level, const XmlFile& file, Input& input) {
  Draft draft{.start = {file.line_of(level), 1}};
  draft.add_key("name", level.attribute("Id").value(), draft.start.line);
  const pugi::xml_attribute own = level.attribute("Copyright");
  draft.add_key("author", (own.empty() ? level.parent().attribute("Copyright") : own).value(),
                draft.start.line);
  std::vector<Line> rows;
  for (const pugi::xml_node row : level.children("L"))
    rows.push_back(draft.keep(row.text().get(), file.line_of(row)));
  return entry_of_published_rows(rows, draft, input);
}

struct SlcFormat final : CollectionFormat {
  SlcFormat()
      : CollectionFormat({"slc", "an SLC file", {".slc"}, {"par", "solution", "notes", "requires"}}) {}

  std::optional<std::vector<Entry>> read(const Line& line, Draft& /*draft*/, Input& input) const override {
    if (!opens_xml(line, input, "SokobanLevels")) return std::nullopt;
    const XmlFile file(line, input);
    std::vector<Entry> entries;
    for (const pugi::xpath_node& level : file.document.select_nodes("/SokobanLevels/LevelCollection/Level"))
      entries.push_back(entry_of_element(level.node(), file, input));
    if (entries.empty())
      entries.push_back(file_fault(input.file, "no-level", "no LevelCollection holds a Level", line.number));
    return entries;
  }

  [[nodiscard]] std::string opening(std::string_view title) const override {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n"
        "  <Description></Description>\n  <LevelCollection Copyright=\"\">\n",
        xml_escaped(title.empty() ? "Levels" : title));
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t index) const override {
    std::string text = fmt::format(R"(    <Level Id="{}" Width="{}" Height="{}")",
                                   level.name.empty() ? std::to_string(index + 1) : xml_escaped(level.name),
                                   level.board.size.cols, level.board.size.rows);
    if (!level.author.empty()) text += fmt::format(R"( Copyright="{}")", xml_escaped(level.author));
    text += ">\n";
    std::istringstream rows(ragged_rows(game().notation().write(level.board)));
    for (std::string row; std::getline(rows, row);) text += fmt::format("      <L>{}</L>\n", row);
    return text + "    </Level>\n";
  }

  [[nodiscard]] std::string closing() const override { return "  </LevelCollection>\n</SokobanLevels>\n"; }
};

}  // namespace

const FileFormat& slc_format() {
  static const SlcFormat format;
  return format;
}

}  // namespace levelsmith::sokoban
