#include "output/pictures/picture.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include <cmath>
#include <new>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "output/pictures/cairo_canvas.hpp"

namespace levelsmith {

namespace {

cairo_status_t append_cairo_bytes(void* text, const unsigned char* bytes, unsigned length) {
  try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), length);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

cairo_surface_t* surface_over(Bitmap& bitmap) {
  return cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.pixels.data()),
                                             CAIRO_FORMAT_ARGB32, bitmap.width, bitmap.height,
                                             bitmap.width * 4);
}

void finish_document(const CairoCanvas& canvas) {
  cairo_surface_finish(canvas.surface());
  canvas.check();
}

}  // namespace

std::string svg_bytes(const Picture& picture) {
  std::string bytes;
  CairoCanvas canvas(cairo_svg_surface_create_for_stream(
      append_cairo_bytes, &bytes, std::ceil(picture.extent.width), std::ceil(picture.extent.height)));
  cairo_svg_surface_set_document_unit(canvas.surface(), CAIRO_SVG_UNIT_PX);
  picture.draw(canvas);
  finish_document(canvas);
  // Cairo writes text as outlines, which leaves screen readers and searches nothing to find.
  if (!picture.title.empty()) {
    bytes.insert(bytes.find('>', bytes.find("<svg")) + 1,
                 "\n<title>" + xml_escaped(picture.title) + "</title>");
  }
  return bytes;
}

std::string png_bytes(const Picture& picture) {
  Bitmap bitmap = blank_bitmap(picture.extent);
  CairoCanvas canvas(surface_over(bitmap));
  picture.draw(canvas);
  canvas.check();
  std::string bytes;
  const cairo_status_t status =
      cairo_surface_write_to_png_stream(canvas.surface(), append_cairo_bytes, &bytes);
  if (status != CAIRO_STATUS_SUCCESS) throw StorageError("cannot encode the picture as PNG");
  return bytes;
}

std::string pdf_bytes(std::span<const Picture> pages, std::string_view title) {
  const Extent paper = pages.front().extent;
  std::string bytes;
  CairoCanvas canvas(
      cairo_pdf_surface_create_for_stream(append_cairo_bytes, &bytes, paper.width, paper.height));
  cairo_pdf_surface_set_metadata(canvas.surface(), CAIRO_PDF_METADATA_TITLE, terminal_safe(title).c_str());
  cairo_pdf_surface_set_metadata(canvas.surface(), CAIRO_PDF_METADATA_CREATOR, "levelsmith");
  int number = 0;
  for (const Picture& page : pages) {
    page.draw(canvas);
    ++number;
    if (!page.title.empty()) {
      cairo_pdf_surface_add_outline(canvas.surface(), CAIRO_PDF_OUTLINE_ROOT,
                                    terminal_safe(page.title).c_str(), fmt::format("page={}", number).c_str(),
                                    CAIRO_PDF_OUTLINE_FLAG_OPEN);
    }
    cairo_surface_show_page(canvas.surface());
  }
  finish_document(canvas);
  return bytes;
}

Bitmap blank_bitmap(Extent extent) {
  const double width = std::ceil(extent.width);
  const double height = std::ceil(extent.height);
  if (width * height > max_picture_pixels || width > max_picture_side || height > max_picture_side) {
    throw InputError(
        fmt::format("a picture of {:.0f}x{:.0f} pixels is too large: the limits are {:.0f} a side and {:.0f} "
                    "million in all",
                    width, height, max_picture_side, max_picture_pixels / 1e6));
  }
  return {static_cast<int>(width), static_cast<int>(height),
          std::vector<std::uint32_t>(static_cast<std::size_t>(width * height))};
}

void draw_on(Bitmap& bitmap, const std::function<void(Canvas&)>& draw) {
  CairoCanvas canvas(surface_over(bitmap));
  draw(canvas);
  finish_document(canvas);
}

}  // namespace levelsmith
