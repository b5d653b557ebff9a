#include "output/pictures/recording.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace levelsmith {

namespace {

/// A thousandth of a cell is finer than any screen shows. Adding zero turns -0 into 0.
double to_thousandths(double value) {
  return std::round(value * 1000) / 1000 + 0.0;
}

std::string css_colour(Colour colour) {
  if (colour.opacity >= 1) return fmt::format("#{:06x}", colour.rgb);
  return fmt::format("#{:06x}{:02x}", colour.rgb, std::lround(colour.opacity * 255));
}

std::string svg_path_data(const Path& path) {
  std::string data;
  for (const auto& [verb, points] : path.segments()) {
    constexpr std::array point_counts{1, 1, 3, 0};
    data += "MLCZ"[static_cast<int>(verb)];
    for (int i = 0; i < point_counts[static_cast<int>(verb)]; ++i) {
      data +=
          fmt::format("{}{} {}", i == 0 ? "" : " ", to_thousandths(points[i].x), to_thousandths(points[i].y));
    }
  }
  return data;
}

class RecordingCanvas final : public Canvas {
 public:
  explicit RecordingCanvas(nlohmann::ordered_json& steps) : steps_(steps) {}

  void fill(const Path& path, Colour colour) override {
    if (!path.segments().empty())
      steps_.push_back({{"fill", svg_path_data(path)}, {"colour", css_colour(colour)}});
  }
  void stroke(const Path& path, Pen pen) override {
    if (path.segments().empty()) return;
    steps_.push_back(
        {{"stroke", svg_path_data(path)}, {"colour", css_colour(pen.colour)}, {"width", pen.width}});
  }
  Extent text(std::string_view /*text*/, Point /*top*/, const TextStyle& /*style*/) override {
    throw std::logic_error("a recorded drawing cannot hold text");
  }
  void clip(const Path& path) override { steps_.push_back({{"clip", svg_path_data(path)}}); }

 private:
  void push(const Placement& at) override {
    steps_.push_back({{"push",
                       {{"x", at.origin.x},
                        {"y", at.origin.y},
                        {"scale", at.scale},
                        {"turns", at.turns},
                        {"flipped", at.flipped}}}});
  }
  void pop() override { steps_.push_back({{"pop", true}}); }

  nlohmann::ordered_json& steps_;
};

}  // namespace

nlohmann::ordered_json record_drawing(const std::function<void(Canvas&)>& draw) {
  auto steps = nlohmann::ordered_json::array();
  RecordingCanvas canvas(steps);
  draw(canvas);
  return steps;
}

}  // namespace levelsmith
