#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/layout.hpp"

namespace levelsmith {

/// Changes to a file's text, all by their places in the old text; every other byte stays. New text has `\n`
/// for the file's own line end.
class TextEdit {
 public:
  explicit TextEdit(std::string_view text);

  [[nodiscard]] std::string_view operator[](Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  [[nodiscard]] std::string_view all() const { return text_; }
  [[nodiscard]] bool is_blank() const;

  /// Of the line that holds a byte: without its line end, or a byte-order mark.
  [[nodiscard]] Span line_at(std::size_t at) const;
  [[nodiscard]] std::size_t next_line(std::size_t at) const;
  [[nodiscard]] std::string_view indent_at(std::size_t at) const;

  void replace(Span span, std::string_view text);
  /// Texts for one place stand in the order of the calls.
  void insert(std::size_t at, std::string_view text) { replace({at, at}, text); }
  /// All the lines that the span touches.
  void remove_lines(Span span) { replace({line_at(span.begin).begin, next_line(span.end)}, ""); }
  /// At the end, after a blank line.
  void add_paragraph(std::string_view lines);

  [[nodiscard]] std::string result() const;

 private:
  struct Splice {
    Span span;
    std::string text;
  };

  /// It always ends in a line end, unless it is empty.
  std::string text_;
  std::string line_end_ = "\n";
  bool lacked_line_end_ = false;
  std::vector<Splice> splices_;
};

/// Without their line ends.
std::vector<std::string> split_lines(std::string_view text);

}  // namespace levelsmith
