// Tiled's two formats. A .tmx file is read, and changed, in the shape of a .tmj file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/read/xml.hpp"
#include "formats/save/json_edit.hpp"
#include "formats/save/xml_edit.hpp"
#include "formats/tiled/map.hpp"

namespace levelsmith {
namespace {

/// Carries over to a .tmx file what differs between two states of its map.
class TmxPatcher {
 public:
  explicit TmxPatcher(XmlEdit& xml) : xml_(xml) {}

  void patch(pugi::xml_node element, const MapPart& old, const MapPart& now) {
    if (old == now) return;
    for (const auto& [name, value] : now.items()) {
      if (old.contains(name) && old[name] == value) continue;
      if (name == "data") {
        patch_data(element.child("data"), now);
      } else if (name == "polyline") {
        xml_.set_attribute(element.child("polyline"), "points", points_of(value));
      } else if (name == "properties") {
        patch_properties(element, old.value(name, MapPart::array()), value);
      } else if (name == "layers" || name == "objects") {
        patch_children(element, old.value(name, MapPart::array()), value);
      } else {
        xml_.set_attribute(element, name, text_of(value));
      }
    }
  }

 private:
  static std::string text_of(const MapPart& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  static std::string points_of(const MapPart& polyline) {
    std::vector<std::string> points;
    for (const MapPart& point : polyline) points.push_back(text_of(point["x"]) + ',' + text_of(point["y"]));
    return fmt::to_string(fmt::join(points, " "));
  }

  [[nodiscard]] std::string attributes(const MapPart& part, std::initializer_list<const char*> names) const {
    std::string text;
    for (const char* name : names) {
      if (part.contains(name)) text += fmt::format(R"( {}="{}")", name, xml_.escaped(text_of(part[name])));
    }
    return text;
  }

  [[nodiscard]] std::string property_xml(const MapPart& property) const {
    return fmt::format("<property{}/>", attributes(property, {"name", "type", "value"}));
  }

  [[nodiscard]] std::string properties_xml(const MapPart& properties) const {
    std::string text = "<properties>";
    for (const MapPart& property : properties) text += property_xml(property);
    return text + "</properties>";
  }

  /// A new object, or a new layer of them.
  [[nodiscard]] std::string element_xml(const MapPart& part) const {
    std::string content = part.contains("properties") ? properties_xml(part["properties"]) : "";
    if (part.contains("objects")) {
      for (const MapPart& object : part["objects"]) content += "\n " + element_xml(object);
      return fmt::format("<objectgroup{}>{}\n</objectgroup>", attributes(part, {"id", "name"}), content);
    }
    if (part.contains("polyline"))
      content += fmt::format(R"(<polyline points="{}"/>)", points_of(part["polyline"]));
    return fmt::format("<object{}{}", attributes(part, {"id", "type", "gid", "x", "y", "width", "height"}),
                       content.empty() ? "/>" : '>' + content + "</object>");
  }

  void patch_data(pugi::xml_node data, const MapPart& layer) {
    const MapPart& numbers = layer["data"];
    if (numbers.is_string()) return xml_.set_content(data, fmt::format("\n   {}\n  ", text_of(numbers)));
    const bool is_csv = !data.attribute("encoding").empty();
    const std::size_t width = std::max(1, rounded_down(layer.value("width", 0.0)));
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      text += is_csv ? fmt::format("{}{}{}", i > 0 ? "," : "", i % width == 0 ? "\n" : "", numbers[i].dump())
                     : fmt::format("\n   <tile gid=\"{}\"/>", numbers[i].dump());
    }
    xml_.set_content(data, text + '\n');
  }

  void patch_properties(pugi::xml_node owner, const MapPart& old, const MapPart& now) {
    const pugi::xml_node list = owner.child("properties");
    if (list.empty() && owner.first_child().empty()) return xml_.add(owner, {properties_xml(now)});
    if (list.empty()) return xml_.add_before(owner.first_child(), properties_xml(now));
    std::size_t i = 0;
    for (const pugi::xml_node property : list.children("property")) {
      if (now[i].is_discarded()) {
        xml_.remove(property);
      } else if (now[i] != old[i]) {
        xml_.add(list, {property_xml(now[i])}, property);
        xml_.remove(property);
      }
      ++i;
    }
    std::vector<std::string> added;
    for (; i < now.size(); ++i) added.push_back(property_xml(now[i]));
    xml_.add(list, added);
  }

  void patch_children(pugi::xml_node parent, const MapPart& old, const MapPart& now) {
    std::size_t i = 0;
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view name = child.name();
      if (name != "object" && name != "layer" && name != "objectgroup" && name != "group") continue;
      if (now[i].is_discarded()) {
        xml_.remove(child);
      } else {
        patch(child, old[i], now[i]);
      }
      ++i;
    }
    std::vector<std::string> added;
    for (; i < now.size(); ++i) added.push_back(element_xml(now[i]));
    xml_.add(parent, added);
  }

  XmlEdit& xml_;
};

struct MapFormat : FileFormat {
  using FileFormat::FileFormat;

  void append(const Entry* /*last*/, const Change& /*change*/, TextEdit& /*text*/) const override {
    throw InputError("a Tiled map holds one level, and `levelsmith convert --to tiled` makes one");
  }
};

/// It is read where JSON is, since only its fields tell it from a record.
struct TmjFormat final : MapFormat {
  TmjFormat() : MapFormat({"tiled", "a Tiled map", {".tmj"}}) {}

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    const Span span = entry.layout->whole;
    text.replace(span,
                 patched_json(text[span], changed_map(MapPart::parse(text[span]), entry.level, change)));
  }
};

struct TmxFormat final : MapFormat {
  TmxFormat() : MapFormat({"", "a Tiled map", {".tmx"}}) {}

  bool opens(Input& input) const override { return opens_xml(input, "map"); }

  EntrySource reader(Input& input) const override {
    const XmlFile file(input, "map");
    Draft draft{.start = {file.first_line, 1}, .layout = {.format = this, .whole = file.span}};
    return source_of({entry_of_tiled_map(part_of_xml(file.document.child("map")), std::move(draft), input)});
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    const Span span = entry.layout->whole;
    const MapPart old = part_of_xml(XmlFile(text[span]).document.child("map"));
    XmlEdit xml(text, span);
    TmxPatcher(xml).patch(xml.root(), old, changed_map(old, entry.level, change));
  }
};

}  // namespace

const FileFormat& tiled_format() {
  static const TmjFormat format;
  return format;
}

const FileFormat& tmx_format() {
  static const TmxFormat format;
  return format;
}

}  // namespace levelsmith
