#pragma once

#include <cstdint>
#include <string_view>

#include "engine/drawing/path.hpp"

namespace levelsmith {

struct Colour {
  /// As in CSS: 0xRRGGBB.
  std::uint32_t rgb = 0;
  double opacity = 1;

  [[nodiscard]] constexpr int red() const { return static_cast<int>(rgb >> 16 & 255); }
  [[nodiscard]] constexpr int green() const { return static_cast<int>(rgb >> 8 & 255); }
  [[nodiscard]] constexpr int blue() const { return static_cast<int>(rgb & 255); }
  [[nodiscard]] constexpr Colour faded(double factor) const { return {rgb, opacity * factor}; }
};

inline constexpr Colour white{0xffffff};
inline constexpr Colour black{0x000000};

/// Ends and joins are round.
struct Pen {
  Colour colour;
  double width = 1;
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  double size = 12;
  Colour colour;
  bool bold = false;
  Align align = Align::left;
  /// Text that is wider ends in an ellipsis, or wraps; 0 for no limit.
  double max_width = 0;
  /// How many lines the text may wrap onto.
  int max_lines = 1;
};

/// Where a drawing goes: it is flipped top to bottom if asked, then turned, scaled and moved, in that order.
struct Placement {
  Point origin;
  double scale = 1;
  double turns = 0;
  bool flipped = false;
};

/// The one drawing interface, behind which are SVG, PNG, PDF, GIF frames and the web player's artwork.
class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  virtual void fill(const Path& path, Colour colour) = 0;
  virtual void stroke(const Path& path, Pen pen) = 0;
  /// `top` is the left end, middle or right end of the text's top edge, as the style aligns it. The text is
  /// UTF-8 in any script, and never markup. Returns the room that it took.
  virtual Extent text(std::string_view text, Point top, const TextStyle& style) = 0;
  /// Confines drawing to the path, until the innermost `Placed` ends.
  virtual void clip(const Path& path) = 0;

  void shape(const Path& path, Colour colour, Pen outline) {
    fill(path, colour);
    stroke(path, outline);
  }

 private:
  friend class Placed;
  virtual void push(const Placement& placement) = 0;
  virtual void pop() = 0;
};

/// While it lives, what is drawn on the canvas goes through the placement.
class Placed {
 public:
  Placed(Canvas& canvas, const Placement& placement) : canvas_(canvas) { canvas.push(placement); }
  Placed(const Placed&) = delete;
  Placed& operator=(const Placed&) = delete;
  ~Placed() { canvas_.pop(); }

 private:
  Canvas& canvas_;
};

}  // namespace levelsmith
