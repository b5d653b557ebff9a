#pragma once

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <pango/pangocairo.h>

namespace levelsmith {

/// The functions of Cairo and Pango that we use, loaded when the first picture is drawn. Linking them would
/// load some forty shared libraries at the start of every command, which takes longer than most solves.
class CairoLibrary {
  static void* find(const char* name);

 public:
  /// Throws `StorageError` when the libraries are not installed.
  static const CairoLibrary& get();

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name being declared
#define LEVELSMITH_LOAD(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
  LEVELSMITH_LOAD(cairo_clip);
  LEVELSMITH_LOAD(cairo_close_path);
  LEVELSMITH_LOAD(cairo_create);
  LEVELSMITH_LOAD(cairo_curve_to);
  LEVELSMITH_LOAD(cairo_destroy);
  LEVELSMITH_LOAD(cairo_fill);
  LEVELSMITH_LOAD(cairo_font_options_create);
  LEVELSMITH_LOAD(cairo_font_options_destroy);
  LEVELSMITH_LOAD(cairo_font_options_set_antialias);
  LEVELSMITH_LOAD(cairo_font_options_set_hint_metrics);
  LEVELSMITH_LOAD(cairo_font_options_set_hint_style);
  LEVELSMITH_LOAD(cairo_image_surface_create_for_data);
  LEVELSMITH_LOAD(cairo_line_to);
  LEVELSMITH_LOAD(cairo_move_to);
  LEVELSMITH_LOAD(cairo_new_path);
  LEVELSMITH_LOAD(cairo_pdf_surface_add_outline);
  LEVELSMITH_LOAD(cairo_pdf_surface_create_for_stream);
  LEVELSMITH_LOAD(cairo_pdf_surface_set_metadata);
  LEVELSMITH_LOAD(cairo_restore);
  LEVELSMITH_LOAD(cairo_rotate);
  LEVELSMITH_LOAD(cairo_save);
  LEVELSMITH_LOAD(cairo_scale);
  LEVELSMITH_LOAD(cairo_set_line_cap);
  LEVELSMITH_LOAD(cairo_set_line_join);
  LEVELSMITH_LOAD(cairo_set_line_width);
  LEVELSMITH_LOAD(cairo_set_source_rgba);
  LEVELSMITH_LOAD(cairo_status);
  LEVELSMITH_LOAD(cairo_status_to_string);
  LEVELSMITH_LOAD(cairo_stroke);
  LEVELSMITH_LOAD(cairo_surface_destroy);
  LEVELSMITH_LOAD(cairo_surface_finish);
  LEVELSMITH_LOAD(cairo_surface_show_page);
  LEVELSMITH_LOAD(cairo_surface_status);
  LEVELSMITH_LOAD(cairo_surface_write_to_png_stream);
  LEVELSMITH_LOAD(cairo_svg_surface_create_for_stream);
  LEVELSMITH_LOAD(cairo_svg_surface_set_document_unit);
  LEVELSMITH_LOAD(cairo_translate);
  LEVELSMITH_LOAD(g_object_unref);
  LEVELSMITH_LOAD(pango_cairo_context_set_font_options);
  LEVELSMITH_LOAD(pango_cairo_font_map_get_default);
  LEVELSMITH_LOAD(pango_cairo_show_layout);
  LEVELSMITH_LOAD(pango_font_description_free);
  LEVELSMITH_LOAD(pango_font_description_from_string);
  LEVELSMITH_LOAD(pango_font_description_set_absolute_size);
  LEVELSMITH_LOAD(pango_font_map_create_context);
  LEVELSMITH_LOAD(pango_layout_get_pixel_extents);
  LEVELSMITH_LOAD(pango_layout_new);
  LEVELSMITH_LOAD(pango_layout_set_alignment);
  LEVELSMITH_LOAD(pango_layout_set_ellipsize);
  LEVELSMITH_LOAD(pango_layout_set_font_description);
  LEVELSMITH_LOAD(pango_layout_set_height);
  LEVELSMITH_LOAD(pango_layout_set_spacing);
  LEVELSMITH_LOAD(pango_layout_set_text);
  LEVELSMITH_LOAD(pango_layout_set_width);
  LEVELSMITH_LOAD(pango_layout_set_wrap);
#undef LEVELSMITH_LOAD
};

}  // namespace levelsmith
