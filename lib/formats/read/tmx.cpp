#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/read/records.hpp"
#include "formats/read/tiled.hpp"
#include "formats/read/xml.hpp"

// A .tmx file is put into the shape of a .tmj file, so that there is one reader of maps.
namespace levelsmith {
namespace {

using MapPart = nlohmann::json;

std::vector<double> numbers_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  std::vector<double> numbers;
  for (double number = 0; stream >> number;) numbers.push_back(number);
  return numbers;
}

MapPart attributes_of(pugi::xml_node node) {
  MapPart element = MapPart::object();
  for (const pugi::xml_attribute attribute : node.attributes()) {
    const std::string_view name = attribute.name();
    const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, name) > 0;
    };
    if (is_one_of(
            {"width", "height", "tilewidth", "tileheight", "firstgid", "id", "gid", "x", "y", "rotation"})) {
      element[attribute.name()] = attribute.as_double();
    } else {
      element[attribute.name()] =
          name == "infinite" ? MapPart(attribute.as_bool()) : MapPart(attribute.value());
    }
  }
  return element;
}

MapPart tile_numbers(pugi::xml_node data) {
  const std::string_view encoding = data.attribute("encoding").value();
  if (encoding == "csv") return numbers_in(data.text().get());
  if (!encoding.empty()) return data.text().get();
  MapPart numbers = MapPart::array();
  for (const pugi::xml_node tile : data.children("tile"))
    numbers.push_back(tile.attribute("gid").as_double());
  return numbers;
}

MapPart element_of(pugi::xml_node node, int line, int depth) {
  constexpr int deepest = 30;
  if (depth > deepest) throw BadRecord("the map's groups are nested too deeply", line);
  MapPart element = attributes_of(node);
  for (const pugi::xml_node child : node.children()) {
    const std::string name = child.name();
    if (name == "data") {
      element["data"] = tile_numbers(child);
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children()) {
        // A value of several lines is the element's text.
        element["properties"].push_back(
            {{"name", property.attribute("name").value()},
             {"value", property.attribute("value").as_string(property.text().get())}});
      }
    } else if (name == "polyline") {
      const std::vector<double> numbers = numbers_in(child.attribute("points").value());
      for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
        element["polyline"].push_back({{"x", numbers[i]}, {"y", numbers[i + 1]}});
    } else if (name == "tileset" || name == "tile" || name == "object") {
      element[name + 's'].push_back(element_of(child, line, depth + 1));
    } else if (name == "layer" || name == "objectgroup" || name == "group") {
      element["layers"].push_back(element_of(child, line, depth + 1));
    }
  }
  return element;
}

}  // namespace

std::optional<Entry> read_tmx(const Line& line, Input& input) {
  if (!opens_xml(line, input, "map ")) return std::nullopt;
  const XmlFile file(line, input);
  const pugi::xml_node map = file.document.child("map");
  if (!map.next_sibling("map").empty())
    throw BadRecord("a second map starts here; a .tmx file holds one", file.line_of(map.next_sibling("map")));
  return entry_of_tiled_map(element_of(map, line.number, 0), line.number, input);
}

}  // namespace levelsmith
