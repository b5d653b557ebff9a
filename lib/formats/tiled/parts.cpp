#include "formats/tiled/parts.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>

#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "formats/read/xml.hpp"
#include "formats/save/json_edit.hpp"

namespace levelsmith {
namespace {

using LayerBytes = std::vector<unsigned char>;

/// zlib's window, and what asks it for a gzip header or for either.
constexpr int window_bits = 15;
constexpr int gzip_header = 16;
constexpr int either_header = 32;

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
    const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, attribute.name()) > 0;
    };
    if (is_one_of({"width", "height", "tilewidth", "tileheight", "firstgid", "id", "gid", "x", "y",
                   "rotation", "offsetx", "offsety", "nextobjectid", "nextlayerid"})) {
      element[attribute.name()] = attribute.as_double();
    } else {
      element[attribute.name()] =
          is_one_of({"infinite", "visible"}) ? MapPart(attribute.as_bool()) : MapPart(attribute.value());
    }
  }
  return element;
}

MapPart data_of(pugi::xml_node data) {
  const std::string_view encoding = data.attribute("encoding").value();
  if (encoding == "csv") return numbers_in(data.text().get());
  if (!encoding.empty()) return trimmed(data.text().get());
  MapPart numbers = MapPart::array();
  for (const pugi::xml_node tile : data.children("tile"))
    numbers.push_back(tile.attribute("gid").as_double());
  return numbers;
}

MapPart element_of(pugi::xml_node node, int depth) {
  constexpr int deepest = 30;
  if (depth > deepest) throw BadRecord("the map's groups are nested too deeply", 1);
  MapPart element = attributes_of(node);
  for (const pugi::xml_node child : node.children()) {
    const std::string name = child.name();
    if (name == "data") {
      element.update({{"data", data_of(child)}, {"compression", child.attribute("compression").value()}});
    } else if (name == "properties") {
      for (const pugi::xml_node property : child.children("property")) {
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
      if (std::string_view(node.name()) == "template") element[name] = element_of(child, depth + 1);
      element[name + 's'].push_back(element_of(child, depth + 1));
    } else if (name == "layer" || name == "objectgroup" || name == "group") {
      MapPart& layer = element["layers"].emplace_back(element_of(child, depth + 1));
      if (name == "objectgroup") layer.emplace("objects", MapPart::array());
    }
  }
  return element;
}

z_stream stream_between(LayerBytes& from, LayerBytes& to) {
  z_stream stream{};
  stream.next_in = from.data();
  stream.avail_in = static_cast<uInt>(from.size());
  stream.next_out = to.data();
  stream.avail_out = static_cast<uInt>(to.size());
  return stream;
}

/// Empty unless it unpacks to that size at most.
LayerBytes inflated(LayerBytes packed, std::size_t size) {
  LayerBytes bytes(size);
  z_stream stream = stream_between(packed, bytes);
  const bool is_whole = inflateInit2(&stream, window_bits + either_header) == Z_OK &&
                        inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(is_whole ? stream.total_out : 0);
  inflateEnd(&stream);
  return bytes;
}

LayerBytes deflated(LayerBytes bytes, bool is_gzip) {
  constexpr int usual_memory = 8;
  constexpr std::size_t most_header_bytes = 32;
  LayerBytes packed(compressBound(bytes.size()) + most_header_bytes);
  z_stream stream = stream_between(bytes, packed);
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits + (is_gzip ? gzip_header : 0),
               usual_memory, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::vector<std::uint32_t> decoded_numbers(const MapPart& layer, std::size_t count) {
  const std::string compression = layer.value("compression", "");
  if (!compression.empty() && compression != "zlib" && compression != "gzip") {
    throw InputError(
        fmt::format("a layer is compressed with {}; in Map Properties, set Tile Layer Format to CSV or to "
                    "Base64 with zlib",
                    shortened(compression, 20)));
  }
  gsize size = 0;
  const std::unique_ptr<guchar, decltype(&g_free)> decoded(
      g_base64_decode(layer.at("data").get<std::string>().c_str(), &size), g_free);
  LayerBytes bytes(decoded.get(), decoded.get() + size);
  if (!compression.empty()) bytes = inflated(std::move(bytes), 4 * count);
  std::vector<std::uint32_t> numbers((bytes.size() + 3) / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) numbers[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
  return numbers;
}

}  // namespace

MapPart part_of_xml(pugi::xml_node element) {
  return element_of(element, 0);
}

MapPart part_in_file(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::string shown = terminal_safe(file.string());
  if (!is_regular_file(file, ignored))
    throw InputError(fmt::format("it needs the file {}, which is not there", shown));
  const std::string whole = read_whole_file(file, max_level_bytes >> 20);
  const std::string_view text = trimmed(whole);
  try {
    if (text.starts_with('<')) return part_of_xml(XmlFile(text).document.document_element());
  } catch (const BadRecord& error) {
    throw InputError(fmt::format("{}:{}: {}", shown, error.line(), error.what()));
  }
  if (!text.starts_with('{') || !MapPart::accept(text))
    throw InputError(fmt::format("{} is neither XML nor valid JSON", shown));
  return parsed_json(text);
}

std::string property_of(const MapPart& owner, std::string_view name) {
  if (!owner.contains("properties")) return {};
  for (const MapPart& property : owner["properties"]) {
    if (property.is_discarded() || property.at("name") != name || property.at("value").is_structured())
      continue;
    const MapPart& value = property["value"];
    if (value.is_number()) return fmt::format("{}", value.get<double>());
    return value.is_string() ? value.get<std::string>() : value.dump();
  }
  return {};
}

void set_property(MapPart& owner, std::string_view name, const MapPart& value) {
  if (value.is_null() && !owner.contains("properties")) return;
  const MapPart fresh{{"name", name}, {"type", value.is_string() ? "string" : "int"}, {"value", value}};
  for (MapPart& property : owner["properties"]) {
    if (property.is_discarded() || property.at("name") != name) continue;
    if (value.is_null()) {
      property = MapPart::value_t::discarded;
    } else {
      property.update(fresh);
    }
    return;
  }
  if (!value.is_null()) owner["properties"].push_back(fresh);
}

std::string type_of(const MapPart& part) {
  return part.value("type", part.value("class", ""));
}

std::vector<std::uint32_t> tile_numbers(const MapPart& layer, std::size_t count) {
  std::vector<std::uint32_t> numbers;
  if (layer.at("data").is_string()) {
    numbers = decoded_numbers(layer, count);
  } else {
    for (const double number : layer["data"])
      numbers.push_back(static_cast<std::uint32_t>(std::clamp<double>(number, 0, UINT32_MAX)));
  }
  if (numbers.size() != count) throw InputError("a layer has another size than the map");
  return numbers;
}

void set_tile_numbers(MapPart& layer, const std::vector<std::uint32_t>& numbers) {
  if (!layer.at("data").is_string()) {
    layer["data"] = numbers;
    return;
  }
  LayerBytes bytes(4 * numbers.size());
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<unsigned char>(numbers[i / 4] >> (8 * (i % 4)));
  if (const std::string compression = layer.value("compression", ""); !compression.empty())
    bytes = deflated(std::move(bytes), compression == "gzip");
  const std::unique_ptr<char, decltype(&g_free)> text(g_base64_encode(bytes.data(), bytes.size()), g_free);
  layer["data"] = std::string(text.get());
}

int rounded_down(double number) {
  constexpr double limit = 1e9;
  return std::isnan(number) ? -1 : static_cast<int>(std::floor(std::clamp(number, -limit, limit)));
}

}  // namespace levelsmith
