#include "formats/write/diagnostic_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

constexpr int excerpt_width = 100;

/// Removes up to that many characters from the text, and returns them.
std::string_view take_characters(std::string_view& text, int count) {
  const std::string_view whole = text;
  for (; count > 0 && !text.empty(); --count) take_character(text);
  return whole.substr(0, whole.size() - text.size());
}

}  // namespace

std::string excerpt_text(const Diagnostic& diagnostic) {
  if (diagnostic.excerpt.empty()) return {};
  std::string_view rest = diagnostic.excerpt;
  const int cut = diagnostic.caret < excerpt_width - 10 ? 0 : diagnostic.caret - excerpt_width / 2;
  take_characters(rest, cut);
  const std::string before =
      (cut > 0 ? "…" : "") + terminal_safe(take_characters(rest, diagnostic.caret - cut));
  const int indent = display_width(before);
  const std::string after = shortened(terminal_safe(take_characters(rest, excerpt_width + 1)),
                                      std::max(10, excerpt_width - indent));
  return fmt::format("    {}{}\n    {:{}}^\n", before, after, "", indent);
}

std::string diagnostic_text(std::string_view file, const Diagnostic& diagnostic, bool coloured) {
  const auto styled = [&](std::string_view style, std::string_view text) {
    return coloured ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  };
  std::string place = terminal_safe(file);
  if (diagnostic.line > 0) place += fmt::format(":{}:{}", diagnostic.line, diagnostic.column);
  return fmt::format(
      "{}: {}: {} [{}]\n{}", styled("1", place),
      styled(diagnostic.severity == Severity::error ? "1;31" : "1;33", name_of(diagnostic.severity)),
      terminal_safe(diagnostic.message), diagnostic.code, excerpt_text(diagnostic));
}

}  // namespace levelsmith
