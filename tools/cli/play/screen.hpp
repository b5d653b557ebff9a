#pragma once

#include <cstdint>

#include "engine/core/grid.hpp"
#include "output/pictures/terminal_board.hpp"

namespace levelsmith::cli {

/// A character's own code, or one of these.
enum Key : std::int16_t { key_closed = -1, key_redraw = -2, key_up = 256, key_right, key_down, key_left };

/// The terminal while a game has it: keys come one at a time, and the picture has a screen of its own. It is
/// given back by the destructor, by any signal that ends the program, and for as long as it is suspended.
/// There can be only one. Keys may also come from a pipe, and pictures go to one.
class Screen {
 public:
  /// With `stdin_is_spent`, keys are read from the controlling terminal.
  explicit Screen(bool stdin_is_spent);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  /// Rows and columns; boundless when the output is no terminal.
  [[nodiscard]] Size size() const;
  void draw(const Lines& lines) const;
  [[nodiscard]] int read_key() const;

 private:
  int keyboard_;
  bool has_display_;
};

}  // namespace levelsmith::cli
