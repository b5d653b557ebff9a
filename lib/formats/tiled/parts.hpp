#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

// The parts of Tiled's files, all in the shape that its JSON gives them. What cannot be read throws
// `InputError`.
namespace levelsmith {

using MapPart = nlohmann::json;

/// A map, tile set or template of the XML formats.
MapPart part_of_xml(pugi::xml_node element);
/// A tile set or template in a file of its own, of either format.
MapPart part_in_file(const std::filesystem::path& file);

/// Empty if the owner lacks it.
std::string property_of(const MapPart& owner, std::string_view name);
/// Null takes it away, by leaving it `discarded`.
void set_property(MapPart& owner, std::string_view name, const MapPart& value);
/// Tiled 1.9 alone calls it the class.
std::string type_of(const MapPart& part);

/// A tile layer's numbers, row by row, whichever way it keeps them. There must be `count`.
std::vector<std::uint32_t> tile_numbers(const MapPart& layer, std::size_t count);
/// In the way that the layer had them.
void set_tile_numbers(MapPart& layer, const std::vector<std::uint32_t>& numbers);

/// Any number of a file, kept within what an `int` holds.
int rounded_down(double number);

}  // namespace levelsmith
