#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/core/board.hpp"
#include "engine/core/error.hpp"
#include "engine/core/move.hpp"
#include "engine/game/entry.hpp"

namespace levelsmith {

/// Parts of a line.
struct Link {
  Format format = Format::snakefall;
  /// With the page's address, if it has one.
  std::string_view whole;
  /// What describes the level and its replay: the end of `whole`.
  std::string_view content;
};

/// The first link in a trimmed line.
std::optional<Link> find_link(std::string_view text);

/// Undoes the `%23` and `&amp;` that chat programs and web pages put into links.
std::string unescaped_link(std::string_view link);

class LinkError : public InputError {
 public:
  LinkError(std::string_view code, const std::string& message, std::size_t offset)
      : InputError(message), code_(code), offset_(offset) {}

  [[nodiscard]] std::string_view code() const { return code_; }
  /// In the text that was being read.
  [[nodiscard]] std::size_t offset() const { return offset_; }

 private:
  std::string_view code_;
  std::size_t offset_;
};

/// Throws `LinkError` for a size that no Snakebird board has.
Board empty_link_board(Size size, std::size_t offset);

// These throw `LinkError`. Their boards have yet to be inspected.
Board read_snakefall_level(std::string_view text);
Moves read_snakefall_replay(std::string_view text);
Board read_anhinga_level(std::string_view text);

}  // namespace levelsmith
