#include "output/packs/theme.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {
namespace {

std::string data_url(std::string_view type, const std::string& bytes) {
  const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
  const std::unique_ptr<char, decltype(&g_free)> text(g_base64_encode(numbers.data(), numbers.size()),
                                                      g_free);
  return fmt::format("data:{};base64,{}", type, text.get());
}

bool has_mark_at(std::string_view bytes, std::size_t offset, std::string_view mark) {
  return bytes.size() >= offset && bytes.substr(offset).starts_with(mark);
}

/// With the namespace and the size without which some browsers draw nothing.
std::string drawable_svg(const std::string& bytes) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata);
  pugi::xml_node root = document.child("svg");
  if (root.empty()) throw InputError("it is no PNG, JPEG, GIF, WebP or SVG picture");
  if (!result) throw InputError(fmt::format("its SVG is broken: {}", lower_case(result.description())));
  const auto is_length = [&](const char* name) {
    return root.attribute(name).as_double() > 0 &&
           !std::string_view(root.attribute(name).value()).ends_with('%');
  };
  const bool has_namespace = !root.attribute("xmlns").empty();
  const bool has_size = is_length("width") && is_length("height");
  if (has_namespace && has_size) return bytes;
  if (!has_namespace) root.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  if (!has_size) {
    std::string box = root.attribute("viewBox").value();
    std::ranges::replace(box, ',', ' ');
    std::istringstream numbers(box);
    double size = 0;
    numbers >> size >> size;
    for (const char* name : {"width", "height"}) {
      if (!(numbers >> size) || size <= 0)
        throw InputError("its SVG needs a viewBox, or a width and a height");
      root.remove_attribute(name);
      root.append_attribute(name) = size;
    }
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
  return text.str();
}

Json assets_record(const std::map<std::string, Asset>& assets) {
  Json record = Json::object();
  for (const auto& [name, asset] : assets) record[name] = Json::array({asset.path, asset.content});
  return record;
}

std::map<std::string, Asset> assets_from(const Json& record) {
  std::map<std::string, Asset> assets;
  for (const auto& [name, pair] : record.items())
    assets[name] = {pair.at(0).get<std::string>(), pair.at(1).get<std::string>()};
  return assets;
}

}  // namespace

std::vector<std::string> Theme::files() const {
  std::vector<std::string> paths;
  for (const auto* assets : {&pictures, &sounds}) {
    for (const auto& [name, asset] : *assets) {
      if (!asset.path.empty()) paths.push_back(asset.path);
    }
  }
  return paths;
}

std::string theme_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace_if(plain, [](char c) { return c == '_' || c == ' '; }, '-');
  return plain.erase(0, plain.find_first_not_of('-'));
}

std::string theme_colour(std::string_view typed) {
  std::string colour = lower_case(trimmed(typed));
  if (!colour.starts_with('#') || (colour.size() != 4 && colour.size() != 7) ||
      colour.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
    throw InputError(fmt::format(R"(expected a colour such as "#1b2a41", not '{}')", shortened(typed, 40)));
  if (colour.size() == 7) return colour;
  return {'#', colour[1], colour[1], colour[2], colour[2], colour[3], colour[3]};
}

std::string picture_url(const std::string& bytes) {
  if (bytes.starts_with("\x89PNG")) {
    if (bytes.find("IEND") == std::string::npos) throw InputError("its PNG is cut short");
    return data_url("image/png", bytes);
  }
  if (bytes.starts_with("\xff\xd8\xff")) return data_url("image/jpeg", bytes);
  if (bytes.starts_with("GIF8")) return data_url("image/gif", bytes);
  if (has_mark_at(bytes, 8, "WEBP")) return data_url("image/webp", bytes);
  return data_url("image/svg+xml", drawable_svg(bytes));
}

std::string sound_url(const std::string& bytes) {
  if (has_mark_at(bytes, 8, "WAVE")) return data_url("audio/wav", bytes);
  if (bytes.starts_with("OggS")) return data_url("audio/ogg", bytes);
  if (bytes.starts_with("fLaC")) return data_url("audio/flac", bytes);
  if (has_mark_at(bytes, 4, "ftyp")) return data_url("audio/mp4", bytes);
  const bool starts_frame =
      bytes.size() > 4 && bytes.starts_with('\xff') && (static_cast<unsigned char>(bytes[1]) & 0xe6) == 0xe2;
  if (bytes.starts_with("ID3") || starts_frame) return data_url("audio/mpeg", bytes);
  throw InputError("it is no WAV, MP3, Ogg, FLAC or M4A sound");
}

Json theme_record(const Theme& theme) {
  return {{"author", theme.author},
          {"credits", theme.credits},
          {"intro", theme.intro},
          {"ending", theme.ending},
          {"world_intros", theme.world_intros},
          {"unlock", theme.unlock},
          {"hints", theme.has_hints},
          {"solution_button", theme.has_solution_button},
          {"colours", theme.colours},
          {"words", theme.words},
          {"pictures", assets_record(theme.pictures)},
          {"sounds", assets_record(theme.sounds)}};
}

Theme theme_from(const Json& record) {
  if (record.empty()) return {};
  using Texts = std::map<std::string, std::string>;
  return {.author = record.at("author").get<std::string>(),
          .credits = record.at("credits").get<std::string>(),
          .intro = record.at("intro").get<std::string>(),
          .ending = record.at("ending").get<std::string>(),
          .world_intros = record.at("world_intros").get<Texts>(),
          .unlock = record.at("unlock").get<std::size_t>(),
          .has_hints = record.at("hints").get<bool>(),
          .has_solution_button = record.at("solution_button").get<bool>(),
          .colours = record.at("colours").get<Texts>(),
          .words = record.at("words").get<Texts>(),
          .pictures = assets_from(record.at("pictures")),
          .sounds = assets_from(record.at("sounds"))};
}

}  // namespace levelsmith
