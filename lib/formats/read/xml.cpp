#include "formats/read/xml.hpp"

#include <algorithm>
#include <string>

#include "engine/core/text.hpp"
#include "formats/read/records.hpp"

namespace levelsmith {

bool opens_xml(const Line& line, Input& input, std::string_view root) {
  constexpr std::size_t most_prolog_bytes = 4096;
  if (!line.text.starts_with('<')) return false;
  const std::string tag = std::string("<").append(root);
  if (!line.text.starts_with("<?xml") && !line.text.starts_with("<!")) return line.text.starts_with(tag);
  return line.text.find(tag) != std::string_view::npos ||
         input.lines.ahead(most_prolog_bytes).find(tag) != std::string_view::npos;
}

XmlFile::XmlFile(const Line& first, Input& input) : first_line_(first.number) {
  std::string text(first.text);
  while (const auto line = input.lines.next()) text.append("\n").append(line->whole());
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  // The parser's offsets count the bytes of the text as UTF-8.
  std::ptrdiff_t offset = 0;
  for (const char byte : text) {
    if (byte == '\n') line_ends_.push_back(offset);
    offset += parsed.encoding == pugi::encoding_latin1 && (byte & 0x80) != 0 ? 2 : 1;
  }
  if (!parsed)
    throw BadRecord("this is not valid XML: " + lower_case(parsed.description()), line_at(parsed.offset));
}

int XmlFile::line_at(std::ptrdiff_t offset) const {
  return first_line_ + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

}  // namespace levelsmith
