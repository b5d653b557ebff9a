#include "engine/drawing/path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace levelsmith {

namespace {

constexpr double radians_per_turn = 2 * std::numbers::pi;

/// How far along its tangents a cubic's control points lie for it to follow a quarter circle.
constexpr double quarter_circle_handle = 0.5523;

void round_quarter(Path& path, Point from, Point corner, Point to) {
  path.curve(blend(from, corner, quarter_circle_handle), blend(to, corner, quarter_circle_handle), to);
}

}  // namespace

Point polar(double radius, double turns) {
  return {radius * std::cos(turns * radians_per_turn), radius * std::sin(turns * radians_per_turn)};
}

Path& Path::move(Point to) {
  segments_.push_back({Verb::move, {to}});
  pen_ = to;
  return *this;
}

Path& Path::line(Point to) {
  segments_.push_back({Verb::line, {to}});
  pen_ = to;
  return *this;
}

Path& Path::curve(Point first_control, Point second_control, Point to) {
  segments_.push_back({Verb::curve, {first_control, second_control, to}});
  pen_ = to;
  return *this;
}

Path& Path::bend(Point control, Point to) {
  return curve(blend(pen_, control, 2.0 / 3), blend(to, control, 2.0 / 3), to);
}

Path& Path::close() {
  segments_.push_back({Verb::close, {}});
  return *this;
}

Path& Path::polyline(std::span<const Point> points) {
  if (points.empty()) return *this;
  move(points.front());
  // A lone point still gets a line, which a round pen draws as a dot.
  for (const Point point : points.subspan(points.size() == 1 ? 0 : 1)) line(point);
  return *this;
}

Path& Path::polygon(std::initializer_list<Point> points) {
  return polyline({points.begin(), points.size()}).close();
}

Path& Path::rectangle(Rect rect, double corner_radius) {
  const std::array<Point, 4> corners{
      {{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}}};
  const double radius = std::min({corner_radius, rect.width / 2, rect.height / 2});
  if (radius <= 0) return polyline(corners).close();
  const std::array<Point, 4> headings{{{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point from = corners[i] - headings[i];
    i == 0 ? move(from) : line(from);
    round_quarter(*this, from, corners[i], corners[i] + headings[(i + 1) % 4]);
  }
  return close();
}

Path& Path::ellipse(Point centre, double x_radius, double y_radius) {
  const std::array<Point, 4> spokes{{{x_radius, 0}, {0, y_radius}, {-x_radius, 0}, {0, -y_radius}}};
  move(centre + spokes[0]);
  for (std::size_t i = 0; i < spokes.size(); ++i) {
    const Point next = spokes[(i + 1) % 4];
    round_quarter(*this, centre + spokes[i], centre + spokes[i] + next, centre + next);
  }
  return close();
}

Path& Path::arc(Point centre, double radius, double from_turns, double to_turns) {
  const int parts = std::max(1, static_cast<int>(std::ceil(std::abs(to_turns - from_turns) * 4)));
  const double sweep = (to_turns - from_turns) / parts;
  const double handle = radius * 4 / 3 * std::tan(sweep * radians_per_turn / 4);
  move(centre + polar(radius, from_turns));
  for (int part = 0; part < parts; ++part) {
    const double start = from_turns + part * sweep;
    const Point end = centre + polar(radius, start + sweep);
    curve(pen_ + polar(handle, start + 0.25), end - polar(handle, start + sweep + 0.25), end);
  }
  return *this;
}

}  // namespace levelsmith
