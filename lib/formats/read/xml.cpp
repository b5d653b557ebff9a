#include "formats/read/xml.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <memory>

#include "engine/core/text.hpp"

namespace levelsmith {

bool opens_xml(Input& input, std::string_view root) {
  constexpr std::size_t most_prolog_bytes = 4096;
  const std::string_view line = input.lines.next().value_or(Line{}).text;
  if (!line.starts_with('<')) return false;
  const auto starts_root = [&](std::string_view text) {
    return text.starts_with(root) &&
           std::string_view(" \t\r\n>/").find(text.substr(root.size(), 1)) != std::string_view::npos;
  };
  if (!line.starts_with("<?xml") && !line.starts_with("<!")) return starts_root(line.substr(1));
  const std::string start =
      fmt::format("{}\n{}", line.substr(0, most_prolog_bytes), input.lines.ahead(most_prolog_bytes));
  for (std::size_t at = start.find('<'); at != std::string::npos; at = start.find('<', at + 1)) {
    if (starts_root(std::string_view(start).substr(at + 1))) return true;
    if (start.compare(at, 5, "<?xml") == 0 && at > 0) break;
  }
  return false;
}

std::string declared_encoding(std::string_view text) {
  const std::string_view declaration = text.substr(0, text.find("?>"));
  pugi::xml_document document;
  if (text.starts_with("<?xml"))
    document.load_string(fmt::format("{}?>", declaration).c_str(), pugi::parse_declaration);
  std::string name = lower_case(document.first_child().attribute("encoding").value());
  // A text that got this far is not in UTF-16, whatever it says.
  return name.starts_with("utf") ? "" : name;
}

XmlFile::XmlFile(Input& input, std::string_view root) {
  const std::string end_tag = fmt::format("</{}>", root);
  std::string text;
  while (const auto line = input.lines.next()) {
    if (text.empty()) {
      first_line = line->number;
      span.begin = line->offset;
    }
    text.append(text.empty() ? line->text : line->whole()).append("\n");
    span.end = line->span().end;
    if (line->text.ends_with(end_tag)) break;
  }
  parse(text);
}

void XmlFile::parse(std::string_view text) {
  std::unique_ptr<char, decltype(&g_free)> converted(nullptr, g_free);
  if (const std::string encoding = declared_encoding(text); !encoding.empty()) {
    converted.reset(g_convert(std::string(text).c_str(), std::ssize(text), "UTF-8", encoding.c_str(), nullptr,
                              nullptr, nullptr));
    if (!converted)
      throw BadRecord(
          fmt::format("this cannot be read as {}, the encoding that it declares", shortened(encoding, 40)),
          first_line);
    text = converted.get();
  }
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
    line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_pi,
      pugi::encoding_utf8);
  if (!parsed)
    throw BadRecord("this is not valid XML: " + lower_case(parsed.description()), line_at(parsed.offset));
  const pugi::xml_node root = document.document_element();
  if (const pugi::xml_node second = root.next_sibling(root.name()))
    throw BadRecord("a second document starts here; a file holds one", line_of(second));
}

int XmlFile::line_at(std::ptrdiff_t offset) const {
  return first_line + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

}  // namespace levelsmith
