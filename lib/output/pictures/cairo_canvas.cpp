#include "output/pictures/cairo_canvas.hpp"

#include <fmt/core.h>

#include <numbers>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace levelsmith {

namespace {

/// Text is laid out at one size and then scaled, since Pango's units are too coarse for text a cell high.
constexpr double layout_size = 64;

PangoContext* make_font_context() {
  PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  return context;
}

void apply_text_style(PangoLayout* layout, const TextStyle& style) {
  PangoFontDescription* font = pango_font_description_from_string(style.bold ? "Sans Bold" : "Sans");
  pango_font_description_set_absolute_size(font, layout_size * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  if (style.max_width <= 0) return;
  pango_layout_set_width(layout, static_cast<int>(style.max_width / style.size * layout_size * PANGO_SCALE));
  pango_layout_set_height(layout, -style.max_lines);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_spacing(layout, static_cast<int>(layout_size * PANGO_SCALE / 4));
  if (style.align == Align::centre) pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
}

}  // namespace

CairoCanvas::CairoCanvas(cairo_surface_t* surface)
    : surface_(surface, cairo_surface_destroy),
      cairo_(cairo_create(surface), cairo_destroy),
      fonts_(nullptr, g_object_unref) {
  check();
  cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
}

void CairoCanvas::fill(const Path& path, Colour colour) {
  trace(path);
  use(colour);
  cairo_fill(cairo_.get());
}

void CairoCanvas::stroke(const Path& path, Pen pen) {
  trace(path);
  use(pen.colour);
  cairo_set_line_width(cairo_.get(), pen.width);
  cairo_stroke(cairo_.get());
}

Extent CairoCanvas::text(std::string_view text, Point top, const TextStyle& style) {
  if (!fonts_) fonts_.reset(make_font_context());
  const std::unique_ptr<PangoLayout, void (*)(void*)> layout(pango_layout_new(fonts_.get()), g_object_unref);
  apply_text_style(layout.get(), style);
  pango_layout_set_text(layout.get(), terminal_safe(text).c_str(), -1);
  PangoRectangle box{};
  pango_layout_get_pixel_extents(layout.get(), nullptr, &box);

  const double scale = style.size / layout_size;
  const double before_anchor = box.x + box.width * static_cast<int>(style.align) / 2.0;
  const Placed placed(*this, {top - Point{before_anchor * scale, 0}, scale});
  use(style.colour);
  cairo_move_to(cairo_.get(), 0, 0);
  pango_cairo_show_layout(cairo_.get(), layout.get());
  return {box.width * scale, box.height * scale};
}

void CairoCanvas::clip(const Path& path) {
  trace(path);
  cairo_clip(cairo_.get());
}

void CairoCanvas::check() const {
  for (const cairo_status_t status : {cairo_surface_status(surface()), cairo_status(cairo_.get())}) {
    if (status == CAIRO_STATUS_SUCCESS) continue;
    throw StorageError(fmt::format("cannot draw the picture: {}", cairo_status_to_string(status)));
  }
}

void CairoCanvas::push(const Placement& placement) {
  cairo_save(cairo_.get());
  cairo_translate(cairo_.get(), placement.origin.x, placement.origin.y);
  cairo_rotate(cairo_.get(), placement.turns * 2 * std::numbers::pi);
  cairo_scale(cairo_.get(), placement.scale, placement.flipped ? -placement.scale : placement.scale);
}

void CairoCanvas::pop() {
  cairo_restore(cairo_.get());
}

void CairoCanvas::trace(const Path& path) {
  cairo_t* cairo = cairo_.get();
  cairo_new_path(cairo);
  for (const auto& [verb, points] : path.segments()) {
    const auto [a, b, c] = points;
    switch (verb) {
      case Path::Verb::move:
        cairo_move_to(cairo, a.x, a.y);
        break;
      case Path::Verb::line:
        cairo_line_to(cairo, a.x, a.y);
        break;
      case Path::Verb::curve:
        cairo_curve_to(cairo, a.x, a.y, b.x, b.y, c.x, c.y);
        break;
      case Path::Verb::close:
        cairo_close_path(cairo);
        break;
    }
  }
}

void CairoCanvas::use(Colour colour) {
  cairo_set_source_rgba(cairo_.get(), colour.red() / 255.0, colour.green() / 255.0, colour.blue() / 255.0,
                        colour.opacity);
}

}  // namespace levelsmith
