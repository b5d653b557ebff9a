#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/read/draft.hpp"

namespace levelsmith {

/// Whether an XML document with that root element lies ahead.
bool opens_xml(Input& input, std::string_view root);

/// What the text's declaration names, in lower case; empty for UTF-8.
std::string declared_encoding(std::string_view text);

/// Throws `BadRecord` unless the document is well-formed, and in the encoding that it declares.
class XmlFile {
 public:
  /// Takes the lines down to the end of the root element.
  XmlFile(Input& input, std::string_view root);
  explicit XmlFile(std::string_view text) { parse(text); }

  [[nodiscard]] int line_of(pugi::xml_node node) const { return line_at(node.offset_debug()); }

  pugi::xml_document document;
  int first_line = 1;
  Span span;

 private:
  void parse(std::string_view text);
  [[nodiscard]] int line_at(std::ptrdiff_t offset) const;

  std::vector<std::ptrdiff_t> line_ends_;
};

}  // namespace levelsmith
