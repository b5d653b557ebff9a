#include "formats/link.hpp"

#include <algorithm>
#include <charconv>

#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "formats/snakefall.hpp"

namespace levelsmith {

namespace {

/// As `6b5Ebb` does.
bool starts_like_anhinga(std::string_view text) {
  for (const char separator : {'b', 'E'}) {
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    if (digits == 0 || digits == text.size() || text[digits] != separator) return false;
    text.remove_prefix(digits + 1);
  }
  return true;
}

std::size_t snakefall_key_length(std::string_view text) {
  for (const std::string_view key : {"level=", "sv="}) {
    if (text.starts_with(key)) return key.size();
  }
  return 0;
}

Link link_around(std::string_view text, Format format, std::size_t hash, std::size_t content) {
  const std::size_t begin = text.find_last_of(" \t(<\"'`,;|", hash) + 1;
  std::size_t end = std::min(text.find_first_of(" \t)>]\"'`,|", content), text.size());
  while (end > content && std::string_view(".;!").find(text[end - 1]) != std::string_view::npos) --end;
  return {format, text.substr(begin, end - begin), text.substr(content, end - content)};
}

}  // namespace

std::optional<Link> find_link(std::string_view text) {
  const std::string_view bare = text.substr(snakefall_key_length(text));
  if (bare.starts_with(snakefall::current_tag) || bare.starts_with(snakefall::old_tag)) {
    return Link{Format::snakefall, text, bare};
  }
  if (starts_like_anhinga(text)) return Link{Format::anhinga, text, text};
  for (auto hash = text.find('#'); hash != std::string_view::npos; hash = text.find('#', hash + 1)) {
    const std::string_view after = text.substr(hash + 1);
    if (const std::size_t key = snakefall_key_length(after)) {
      return link_around(text, Format::snakefall, hash, hash + 1 + key);
    }
    if (starts_like_anhinga(after) || text.substr(0, hash).ends_with("snakebird/play.html")) {
      return link_around(text, Format::anhinga, hash, hash + 1);
    }
  }
  return std::nullopt;
}

std::string unescaped_link(std::string_view link) {
  std::string plain;
  while (!link.empty()) {
    unsigned char byte = 0;
    const bool is_percent_code =
        link.size() >= 3 && link.front() == '%' &&
        std::from_chars(link.data() + 1, link.data() + 3, byte, 16).ptr == link.data() + 3;
    plain += is_percent_code ? static_cast<char>(byte) : link.front();
    link.remove_prefix(is_percent_code ? 3 : link.starts_with("&amp;") ? 5 : 1);
  }
  return plain;
}

Board empty_link_board(Size size, std::size_t offset) {
  if (Flaws flaws; !check_sides(size, snakebird::max_side, flaws)) {
    throw LinkError(flaws.front().code, flaws.front().message, offset);
  }
  return {size, std::string(size.area(), snakebird::air)};
}

}  // namespace levelsmith
