#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/drawing/canvas.hpp"

namespace levelsmith {

/// Something to draw, with the origin at its top left.
struct Picture {
  /// In pixels, or on a PDF page in points.
  Extent extent;
  std::function<void(Canvas&)> draw;
  /// An SVG's title, or a PDF page's bookmark; empty for none.
  std::string title;
};

// Each of these returns the bytes of a file.

std::string svg_bytes(const Picture& picture);
/// Throws `InputError` for a picture of more than `max_picture_pixels`, or with a side over
/// `max_picture_side`.
std::string png_bytes(const Picture& picture);
/// Every page has the first one's extent.
std::string pdf_bytes(std::span<const Picture> pages, std::string_view title);

inline constexpr double max_picture_pixels = 128e6;
inline constexpr double max_picture_side = 32'000;

struct Bitmap {
  int width = 0;
  int height = 0;
  /// 0xAARRGGBB, row by row.
  std::vector<std::uint32_t> pixels;
};

/// Has the limits of `png_bytes`.
Bitmap blank_bitmap(Extent extent);
/// Draws over what the bitmap holds.
void draw_on(Bitmap& bitmap, const std::function<void(Canvas&)>& draw);

}  // namespace levelsmith
