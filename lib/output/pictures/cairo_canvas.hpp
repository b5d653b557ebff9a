#pragma once

#include <pango/pangocairo.h>

#include <memory>

#include "engine/drawing/canvas.hpp"

namespace levelsmith {

/// Draws on a Cairo surface, which it takes over.
class CairoCanvas final : public Canvas {
 public:
  explicit CairoCanvas(cairo_surface_t* surface);

  void fill(const Path& path, Colour colour) override;
  void stroke(const Path& path, Pen pen) override;
  Extent text(std::string_view text, Point top, const TextStyle& style) override;
  void clip(const Path& path) override;

  [[nodiscard]] cairo_surface_t* surface() const { return surface_.get(); }
  /// Cairo keeps the first failure to itself until it is asked. Throws `StorageError`.
  void check() const;

 private:
  void push(const Placement& placement) override;
  void pop() override;
  void trace(const Path& path);
  void use(Colour colour);

  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_;
  std::unique_ptr<PangoContext, void (*)(void*)> fonts_;
};

}  // namespace levelsmith
