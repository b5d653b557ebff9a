#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/save/text_edit.hpp"

namespace levelsmith {

/// Changes to a well-formed document within a file, which leave every other byte, and its encoding, alone.
class XmlEdit {
 public:
  XmlEdit(TextEdit& text, Span span);

  /// As it was before any change. Only its ASCII can be trusted.
  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

  [[nodiscard]] std::string escaped(std::string_view text) const;

  void set_attribute(pugi::xml_node element, std::string_view name, std::string_view value);
  /// This and the next take XML.
  void set_content(pugi::xml_node element, std::string_view content);
  /// After the last child, or else after `sibling`, and indented like it. Call it once for an element that is
  /// empty.
  void add(pugi::xml_node parent, const std::vector<std::string>& nodes, pugi::xml_node sibling = {});
  void add_before(pugi::xml_node sibling, const std::string& node);
  void remove(pugi::xml_node node);

 private:
  [[nodiscard]] Span start_tag(pugi::xml_node element) const;
  [[nodiscard]] Span span_of(pugi::xml_node node) const;
  /// The line end and indentation before a node, if it starts a line.
  [[nodiscard]] std::string lead_of(pugi::xml_node node) const;

  TextEdit& text_;
  std::size_t start_;
  bool is_utf8_;
  pugi::xml_document document_;
};

}  // namespace levelsmith
