#include "output/pictures/cairo_canvas.hpp"

#include <fmt/core.h>

#include <numbers>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

/// Text is laid out at one size and then scaled, since Pango's units are too coarse for text a cell high.
constexpr double layout_size = 64;

PangoContext* make_font_context(const CairoLibrary& lib) {
  PangoContext* context = lib.pango_font_map_create_context(lib.pango_cairo_font_map_get_default());
  cairo_font_options_t* options = lib.cairo_font_options_create();
  lib.cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  lib.cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  lib.cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  lib.pango_cairo_context_set_font_options(context, options);
  lib.cairo_font_options_destroy(options);
  return context;
}

void apply_text_style(const CairoLibrary& lib, PangoLayout* layout, const TextStyle& style) {
  PangoFontDescription* font = lib.pango_font_description_from_string(style.bold ? "Sans Bold" : "Sans");
  lib.pango_font_description_set_absolute_size(font, layout_size * PANGO_SCALE);
  lib.pango_layout_set_font_description(layout, font);
  lib.pango_font_description_free(font);
  if (style.max_width <= 0) return;
  lib.pango_layout_set_width(layout,
                             static_cast<int>(style.max_width / style.size * layout_size * PANGO_SCALE));
  lib.pango_layout_set_height(layout, -style.max_lines);
  lib.pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  lib.pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  lib.pango_layout_set_spacing(layout, static_cast<int>(layout_size * PANGO_SCALE / 4));
  if (style.align == Align::centre) lib.pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
}

}  // namespace

CairoCanvas::CairoCanvas(cairo_surface_t* surface)
    : surface_(surface, lib_.cairo_surface_destroy),
      cairo_(lib_.cairo_create(surface), lib_.cairo_destroy),
      fonts_(nullptr, lib_.g_object_unref) {
  check();
  lib_.cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  lib_.cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
}

void CairoCanvas::fill(const Path& path, Colour colour) {
  trace(path);
  use(colour);
  lib_.cairo_fill(cairo_.get());
}

void CairoCanvas::stroke(const Path& path, Pen pen) {
  trace(path);
  use(pen.colour);
  lib_.cairo_set_line_width(cairo_.get(), pen.width);
  lib_.cairo_stroke(cairo_.get());
}

Extent CairoCanvas::text(std::string_view text, Point top, const TextStyle& style) {
  if (!fonts_) fonts_.reset(make_font_context(lib_));
  const std::unique_ptr<PangoLayout, void (*)(void*)> layout(lib_.pango_layout_new(fonts_.get()),
                                                             lib_.g_object_unref);
  apply_text_style(lib_, layout.get(), style);
  lib_.pango_layout_set_text(layout.get(), terminal_safe(text).c_str(), -1);
  PangoRectangle box{};
  lib_.pango_layout_get_pixel_extents(layout.get(), nullptr, &box);

  const double scale = style.size / layout_size;
  const double before_anchor = box.x + box.width * static_cast<int>(style.align) / 2.0;
  const Placed placed(*this, {top - Point{before_anchor * scale, 0}, scale});
  use(style.colour);
  lib_.cairo_move_to(cairo_.get(), 0, 0);
  lib_.pango_cairo_show_layout(cairo_.get(), layout.get());
  return {box.width * scale, box.height * scale};
}

void CairoCanvas::clip(const Path& path) {
  trace(path);
  lib_.cairo_clip(cairo_.get());
}

void CairoCanvas::check() const {
  for (const cairo_status_t status :
       {lib_.cairo_surface_status(surface()), lib_.cairo_status(cairo_.get())}) {
    if (status == CAIRO_STATUS_SUCCESS) continue;
    throw StorageError(fmt::format("cannot draw the picture: {}", lib_.cairo_status_to_string(status)));
  }
}

void CairoCanvas::push(const Placement& placement) {
  lib_.cairo_save(cairo_.get());
  lib_.cairo_translate(cairo_.get(), placement.origin.x, placement.origin.y);
  lib_.cairo_rotate(cairo_.get(), placement.turns * 2 * std::numbers::pi);
  lib_.cairo_scale(cairo_.get(), placement.scale, placement.flipped ? -placement.scale : placement.scale);
}

void CairoCanvas::pop() {
  lib_.cairo_restore(cairo_.get());
}

void CairoCanvas::trace(const Path& path) {
  cairo_t* cairo = cairo_.get();
  lib_.cairo_new_path(cairo);
  for (const auto& [verb, points] : path.segments()) {
    const auto [a, b, c] = points;
    switch (verb) {
      case Path::Verb::move:
        lib_.cairo_move_to(cairo, a.x, a.y);
        break;
      case Path::Verb::line:
        lib_.cairo_line_to(cairo, a.x, a.y);
        break;
      case Path::Verb::curve:
        lib_.cairo_curve_to(cairo, a.x, a.y, b.x, b.y, c.x, c.y);
        break;
      case Path::Verb::close:
        lib_.cairo_close_path(cairo);
        break;
    }
  }
}

void CairoCanvas::use(Colour colour) {
  lib_.cairo_set_source_rgba(cairo_.get(), colour.red() / 255.0, colour.green() / 255.0,
                             colour.blue() / 255.0, colour.opacity);
}

}  // namespace levelsmith
