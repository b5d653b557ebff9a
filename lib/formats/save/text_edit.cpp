#include "formats/save/text_edit.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "engine/core/text.hpp"

namespace levelsmith {

TextEdit::TextEdit(std::string_view text) : text_(text) {
  if (const std::size_t end = text.find_first_of("\r\n"); end != std::string_view::npos)
    line_end_ = text.substr(end, next_line(end) - end);
  lacked_line_end_ = !is_blank() && !text.ends_with('\n') && !text.ends_with('\r');
  if (lacked_line_end_) text_ += line_end_;
}

bool TextEdit::is_blank() const {
  return trimmed(text_).empty();
}

Span TextEdit::line_at(std::size_t at) const {
  constexpr std::string_view mark = "\ufeff";
  const std::size_t begin = all().substr(0, at).find_last_of("\r\n") + 1;
  return {all().substr(begin).starts_with(mark) ? begin + mark.size() : begin,
          std::min(text_.find_first_of("\r\n", at), text_.size())};
}

std::size_t TextEdit::next_line(std::size_t at) const {
  const std::size_t end = line_at(at).end;
  const std::string_view rest = all().substr(end);
  return std::min(text_.size(), end + (rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1));
}

std::string_view TextEdit::indent_at(std::size_t at) const {
  const std::string_view line = (*this)[line_at(at)];
  return line.substr(0, trimmed(line).data() - line.data());
}

void TextEdit::replace(Span span, std::string_view text) {
  std::string ended;
  for (const char c : text) {
    if (c == '\n' && !ended.ends_with('\r')) {
      ended += line_end_;
    } else {
      ended += c;
    }
  }
  splices_.push_back({span, std::move(ended)});
}

void TextEdit::add_paragraph(std::string_view lines) {
  const bool ends_in_words = !is_blank() && next_line(trimmed_right(text_).size()) == text_.size();
  insert(text_.size(), std::string(ends_in_words ? "\n" : "").append(lines));
  lacked_line_end_ = false;
}

std::string TextEdit::result() const {
  std::vector<Splice> ordered = splices_;
  std::ranges::stable_sort(ordered, {}, [](const Splice& s) { return std::pair(s.span.begin, s.span.end); });
  std::string changed;
  std::size_t done = 0;
  for (const auto& [span, text] : ordered) {
    changed.append((*this)[{done, std::max(done, span.begin)}]).append(text);
    done = std::max(done, span.end);
  }
  changed += all().substr(done);
  if (lacked_line_end_ && changed.ends_with(line_end_)) changed.resize(changed.size() - line_end_.size());
  return changed;
}

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(std::move(line));
  return lines;
}

}  // namespace levelsmith
