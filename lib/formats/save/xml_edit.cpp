#include "formats/save/xml_edit.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "formats/read/xml.hpp"

namespace levelsmith {

XmlEdit::XmlEdit(TextEdit& text, Span span)
    : text_(text), start_(span.begin), is_utf8_(declared_encoding(text[span]).empty()) {
  document_.load_buffer(text[span].data(), text[span].size(), pugi::parse_full, pugi::encoding_utf8);
}

std::string XmlEdit::escaped(std::string_view text) const {
  std::string xml;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    const bool is_layout = code == '\n' || code == '\r' || code == '\t';
    xml += is_layout || (code > 0x7f && !is_utf8_) ? fmt::format("&#{};", static_cast<unsigned>(code))
                                                   : xml_escaped(bytes);
  }
  return xml;
}

/// The parser tells only where a node's name or text starts.
Span XmlEdit::start_tag(pugi::xml_node element) const {
  const std::string_view all = text_.all();
  const std::size_t begin = start_ + element.offset_debug() - 1;
  std::size_t at = all.find_first_of("\"'>", begin);
  while (all[at] != '>') at = all.find_first_of("\"'>", all.find(all[at], at + 1) + 1);
  return {begin, at + 1};
}

Span XmlEdit::span_of(pugi::xml_node node) const {
  const std::string_view all = text_.all();
  const std::size_t at = start_ + node.offset_debug();
  const auto between = [&](std::string_view open, std::string_view close) {
    return Span{at - open.size(), all.find(close, at) + close.size()};
  };
  if (node.type() == pugi::node_comment) return between("<!--", "-->");
  if (node.type() == pugi::node_cdata) return between("<![CDATA[", "]]>");
  if (node.type() == pugi::node_pi) return between("<?", "?>");
  if (node.type() != pugi::node_element) return {at, all.find('<', at)};
  const Span tag = start_tag(node);
  if (text_[tag].ends_with("/>")) return tag;
  return {tag.begin, all.find('>', node.last_child().empty() ? tag.end : span_of(node.last_child()).end) + 1};
}

std::string XmlEdit::lead_of(pugi::xml_node node) const {
  const std::size_t at = span_of(node).begin;
  const std::string_view before = text_[{text_.line_at(at).begin, at}];
  return trimmed(before).empty() ? fmt::format("\n{}", before) : "";
}

void XmlEdit::set_attribute(pugi::xml_node element, std::string_view name, std::string_view value) {
  const std::string_view all = text_.all();
  const std::string quoted = '"' + escaped(value) + '"';
  std::size_t end = start_tag(element).begin + 1 + std::string_view(element.name()).size();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::size_t begin = all.find_first_of("\"'", end);
    end = all.find(all[begin], begin + 1) + 1;
    if (attribute.name() == name) return text_.replace({begin, end}, quoted);
  }
  text_.insert(end, fmt::format(" {}={}", name, quoted));
}

void XmlEdit::set_content(pugi::xml_node element, std::string_view content) {
  const Span tag = start_tag(element);
  if (text_[tag].ends_with("/>"))
    return text_.replace({tag.end - 2, tag.end}, fmt::format(">{}</{}>", content, element.name()));
  text_.replace({tag.end, text_.all().rfind('<', span_of(element).end - 1)}, content);
}

void XmlEdit::add(pugi::xml_node parent, const std::vector<std::string>& nodes, pugi::xml_node sibling) {
  if (nodes.empty()) return;
  if (sibling.empty()) sibling = parent.last_child();
  const std::string outer = lead_of(parent);
  const std::string lead = sibling.empty() ? outer + (outer.empty() ? "" : " ") : lead_of(sibling);
  std::string added;
  for (const std::string& node : nodes) {
    for (const std::string& line : split_lines(node)) added += lead + line;
  }
  if (sibling.empty()) return set_content(parent, added + outer);
  text_.insert(span_of(sibling).end, added);
}

void XmlEdit::add_before(pugi::xml_node sibling, const std::string& node) {
  text_.insert(span_of(sibling).begin, node + lead_of(sibling));
}

void XmlEdit::remove(pugi::xml_node node) {
  Span span = span_of(node);
  if (!lead_of(node).empty()) span.begin = trimmed_right(text_.all().substr(0, span.begin)).size();
  text_.replace(span, "");
}

}  // namespace levelsmith
