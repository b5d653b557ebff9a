#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/core/text.hpp"
#include "formats/read/xml.hpp"
#include "formats/records/record.hpp"
#include "formats/save/xml_edit.hpp"
#include "formats/write/level_file.hpp"
#include "games/sokoban/formats/formats.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

constexpr const char* slc_levels = "/SokobanLevels/LevelCollection/Level";

/// What SLC has no place for is saved as JSON in a processing instruction, which other programs pass over.
constexpr std::string_view instruction_name = "levelsmith";

pugi::xml_node instruction_of(pugi::xml_node level) {
  return level.find_child(
      [](pugi::xml_node node) { return node.type() == pugi::node_pi && node.name() == instruction_name; });
}

Fields further_fields(pugi::xml_node level) {
  Fields fields = Fields::parse(instruction_of(level).value(), nullptr, false);
  return fields.is_object() ? fields : Fields::object();
}

/// Empty if there are no such fields.
std::string instruction_with(Fields fields, const Change& change) {
  for (const auto& [name, value, is_forced] : change.keys) {
    fields.erase(name);
    if (!value.empty() && std::ranges::count(slc_format().about.lacks, name) > 0) fields[name] = value;
  }
  std::string json;
  for (const char c : fields.dump(-1, ' ', true, Fields::error_handler_t::replace))
    json += c == '>' ? "\\u003e" : std::string(1, c);
  return fields.empty() ? "" : fmt::format("<?{} {}?>", instruction_name, json);
}

Entry entry_of_element(pugi::xml_node level, std::size_t index, const XmlFile& file, Input& input) {
  Draft draft{.start = {file.line_of(level), 1},
              .layout = {.format = &slc_format(), .whole = file.span, .index = index}};
  Fields fields = further_fields(level);
  const pugi::xml_attribute own = level.attribute("Copyright");
  fields["name"] = level.attribute("Id").value();
  fields["author"] = (own.empty() ? level.parent().attribute("Copyright") : own).value();
  add_level_fields(fields, draft);
  std::vector<Line> rows;
  for (const pugi::xml_node row : level.children("L"))
    rows.push_back(draft.keep(row.text().get(), file.line_of(row)));
  add_rows(rows, draft);
  return entry_of_board(draft, input);
}

std::vector<std::string> row_elements(const Level& level) {
  std::vector<std::string> rows = split_lines(drawn_text(level));
  for (std::string& row : rows) row = fmt::format("<L>{}</L>", row);
  return rows;
}

/// Its lines, each below `indent`. `attributes` follow the size.
std::string level_element(const Level& level, const std::string& id, const std::string& attributes,
                          const std::string& instruction, std::string_view indent) {
  std::string text = fmt::format("{}<Level Id=\"{}\" Width=\"{}\" Height=\"{}\"{}>\n", indent, id,
                                 level.board.size.cols, level.board.size.rows, attributes);
  for (const std::string& row : row_elements(level)) text += fmt::format("{}  {}\n", indent, row);
  if (!instruction.empty()) text += fmt::format("{}  {}\n", indent, instruction);
  return text.append(indent).append("</Level>\n");
}

void raise_limits(pugi::xml_node collection, Size size, XmlEdit& xml) {
  for (const auto& [name, side] : {std::pair{"MaxWidth", size.cols}, {"MaxHeight", size.rows}}) {
    if (collection.attribute(name).as_int(side) < side)
      xml.set_attribute(collection, name, std::to_string(side));
  }
}

void redraw_element(pugi::xml_node element, const Level& level, XmlEdit& xml) {
  const std::vector<std::string> rows = split_lines(drawn_text(level));
  std::size_t count = 0;
  pugi::xml_node last;
  for (const pugi::xml_node row : element.children("L")) {
    if (count >= rows.size()) {
      xml.remove(row);
    } else if (row.text().get() != rows[count]) {
      xml.set_content(row, rows[count]);
    }
    last = row;
    ++count;
  }
  const std::vector<std::string> elements = row_elements(level);
  if (count < rows.size())
    xml.add(element, {elements.begin() + static_cast<std::ptrdiff_t>(count), elements.end()}, last);
  for (const auto& [name, side] :
       {std::pair{"Width", level.board.size.cols}, {"Height", level.board.size.rows}}) {
    if (element.attribute(name).as_int(side) != side) xml.set_attribute(element, name, std::to_string(side));
  }
  raise_limits(element.parent(), level.board.size, xml);
}

struct SlcFormat final : CollectionFormat {
  SlcFormat()
      : CollectionFormat({"slc", "an SLC file", {".slc"}, {"par", "solution", "text", "notes", "requires"}}) {
  }

  bool opens(Input& input) const override { return opens_xml(input, "SokobanLevels"); }

  EntrySource reader(Input& input) const override {
    const XmlFile file(input, "SokobanLevels");
    const pugi::xml_node root = file.document.document_element();
    const auto text_of = [&](const char* name) { return valid_utf8(trimmed(root.child(name).text().get())); };
    const auto collection = std::make_shared<Collection>(
        Collection{text_of("Title"), valid_utf8(root.child("LevelCollection").attribute("Copyright").value()),
                   text_of("Description"), text_of("Email"), text_of("Url")});
    std::vector<Entry> entries;
    for (const pugi::xpath_node& level : file.document.select_nodes(slc_levels))
      entries.emplace_back(entry_of_element(level.node(), entries.size(), file, input)).collection =
          collection;
    if (entries.empty())
      entries.push_back(
          file_fault(input.file, "no-level", "no LevelCollection holds a Level", file.first_line));
    return source_of(std::move(entries));
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    require_sokoban(change.level);
    XmlEdit xml(text, entry.layout->whole);
    const pugi::xml_node element = xml.root().select_nodes(slc_levels)[entry.layout->index].node();
    if (const KeyChange* name = change.find("name")) xml.set_attribute(element, "Id", name->value);
    if (const KeyChange* author = change.find("author"))
      xml.set_attribute(element, "Copyright", author->value);
    if (change.redraws) redraw_element(element, change.level, xml);
    const Fields old = further_fields(element);
    const std::string instruction = instruction_with(old, change);
    if (instruction == instruction_with(old, {})) return;
    if (!instruction_of(element).empty()) xml.remove(instruction_of(element));
    if (!instruction.empty()) xml.add(element, {instruction});
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    const Level& level = change.level;
    require_sokoban(level);
    TextEdit fresh(opening({}) + closing());
    TextEdit& target = text.is_blank() ? fresh : text;
    XmlEdit xml(target, last != nullptr ? last->layout->whole : Span{0, target.all().size()});
    const pugi::xml_node collection = xml.root().select_node("LevelCollection[last()]").node();
    if (collection.empty()) throw InputError("it has no LevelCollection");
    const std::string copyright =
        level.author.empty() ? "" : fmt::format(R"( Copyright="{}")", xml.escaped(level.author));
    xml.add(collection, {level_element(level, xml.escaped(level.name), copyright,
                                       instruction_with(Fields::object(), change), "")});
    raise_limits(collection, level.board.size, xml);
    if (text.is_blank()) text.replace({0, text.all().size()}, fresh.result());
  }

  [[nodiscard]] std::string opening(const Collection& collection) const override {
    std::string description;
    for (const std::string& line : split_lines(collection.description))
      description.append(description.empty() ? "" : "\n").append(xml_escaped(trimmed_right(line)));
    std::string text = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  "
        "<Description>{}</Description>\n",
        xml_escaped(collection.title.empty() ? "Levels" : collection.title), description);
    if (!collection.email.empty())
      text += fmt::format("  <Email>{}</Email>\n", xml_escaped(collection.email));
    if (!collection.url.empty()) text += fmt::format("  <Url>{}</Url>\n", xml_escaped(collection.url));
    return text + fmt::format("  <LevelCollection Copyright=\"{}\">\n", xml_escaped(collection.author));
  }

  /// A level without an author says so, as it would else be given the collection's.
  [[nodiscard]] std::string write(const Level& level, std::size_t index) const override {
    return level_element(level, level.name.empty() ? std::to_string(index + 1) : xml_escaped(level.name),
                         fmt::format(R"( Copyright="{}")", xml_escaped(level.author)), "", "    ");
  }

  [[nodiscard]] std::string closing() const override { return "  </LevelCollection>\n</SokobanLevels>\n"; }
};

}  // namespace

const FileFormat& slc_format() {
  static const SlcFormat format;
  return format;
}

}  // namespace levelsmith::sokoban
