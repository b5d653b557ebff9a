#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "formats/read/draft.hpp"

namespace levelsmith {

/// Whether the line, just taken, opens an XML document with that root element.
bool opens_xml(const Line& line, Input& input, std::string_view root);

/// The rest of a file, from a line just taken. Throws `BadRecord` unless it is well-formed.
class XmlFile {
 public:
  XmlFile(const Line& first, Input& input);

  [[nodiscard]] int line_of(pugi::xml_node node) const { return line_at(node.offset_debug()); }

  pugi::xml_document document;

 private:
  [[nodiscard]] int line_at(std::ptrdiff_t offset) const;

  int first_line_;
  std::vector<std::ptrdiff_t> line_ends_;
};

}  // namespace levelsmith
