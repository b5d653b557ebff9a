#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

namespace levelsmith {

namespace {

constexpr std::string_view replacement_bytes = "\xef\xbf\xbd";
constexpr std::array<std::string_view, 4> wide_blanks{"\u00a0", "\u3000", "\u200b", "\ufeff"};

bool is_ascii_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

bool disturbs_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

std::string_view valid_bytes(Character character) {
  return character.code == replacement_character ? replacement_bytes : character.bytes;
}

int columns_of(Character character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code));
}

std::size_t blank_bytes_at_start(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text.front()) < 0x80) return is_ascii_blank(text.front()) ? 1 : 0;
  for (const std::string_view blank : wide_blanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::size_t blank_bytes_at_end(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text.back()) < 0x80) return is_ascii_blank(text.back()) ? 1 : 0;
  for (const std::string_view blank : wide_blanks) {
    if (text.ends_with(blank)) return blank.size();
  }
  return 0;
}

}  // namespace

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  const Character character = length > 0 ? Character{static_cast<char32_t>(code), text.substr(0, length)}
                                         : Character{replacement_character, text.substr(0, 1)};
  text.remove_prefix(character.bytes.size());
  return character;
}

int count_characters(std::string_view text) {
  int count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) valid += valid_bytes(take_character(text));
  return valid;
}

std::string terminal_safe(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character character = take_character(text);
    const auto code = static_cast<unsigned>(character.code);
    if (!disturbs_terminal(code)) {
      safe += valid_bytes(character);
    } else {
      safe += code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
  }
  return safe;
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += columns_of(take_character(text));
  return width;
}

std::string shortened(std::string_view any_text, int width) {
  std::string safe = terminal_safe(any_text);
  if (display_width(safe) <= width) return safe;
  std::string_view text = safe;
  std::string kept;
  for (int room = width - 1; !text.empty();) {
    const Character character = take_character(text);
    room -= columns_of(character);
    if (room < 0) break;
    kept += character.bytes;
  }
  return kept + "…";
}

std::string padded(std::string_view text, int width) {
  return std::string(text) + std::string(std::max(0, width - display_width(text)), ' ');
}

std::string xml_escaped(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char c : terminal_safe(text)) {
    if (const auto index = special.find(c); index != std::string_view::npos) {
      escaped += entities[index];
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string_view trimmed_right(std::string_view text) {
  while (const std::size_t bytes = blank_bytes_at_end(text)) text.remove_suffix(bytes);
  return text;
}

std::string_view trimmed(std::string_view text) {
  while (const std::size_t bytes = blank_bytes_at_start(text)) text.remove_prefix(bytes);
  return trimmed_right(text);
}

std::string folded(std::string_view text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(std::string(text).c_str())),
      std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : std::string(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<int> whole_number(std::string_view text) {
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace levelsmith
