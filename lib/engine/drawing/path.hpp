#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace levelsmith {

/// `y` grows downward, so a positive angle turns clockwise.
struct Point {
  double x = 0;
  double y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr bool operator==(Point, Point) = default;
};

constexpr Point blend(Point from, Point to, double progress) {
  return from + (to - from) * progress;
}

/// Angles are in whole turns throughout: 0.25 is a right angle.
Point polar(double radius, double turns);

struct Extent {
  double width = 0;
  double height = 0;
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] constexpr double right() const { return x + width; }
  [[nodiscard]] constexpr double bottom() const { return y + height; }
  [[nodiscard]] constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] constexpr Rect inset(double margin) const {
    return {x + margin, y + margin, width - 2 * margin, height - 2 * margin};
  }
};

/// An outline of lines and curves. Closed shapes run clockwise, so overlapping ones fill as their union.
class Path {
 public:
  enum class Verb : std::uint8_t { move, line, curve, close };
  struct Segment {
    Verb verb = Verb::close;
    /// A curve has two control points and then its end; a move or a line has its end alone.
    std::array<Point, 3> points;
  };

  Path& move(Point to);
  Path& line(Point to);
  Path& curve(Point first_control, Point second_control, Point to);
  /// A curve with one control point.
  Path& bend(Point control, Point to);
  Path& close();

  // Each of these starts a part of its own.
  Path& polyline(std::span<const Point> points);
  Path& polygon(std::initializer_list<Point> points);
  Path& rectangle(Rect rect, double corner_radius = 0);
  Path& ellipse(Point centre, double x_radius, double y_radius);
  Path& circle(Point centre, double radius) { return ellipse(centre, radius, radius); }
  Path& arc(Point centre, double radius, double from_turns, double to_turns);

  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }

 private:
  std::vector<Segment> segments_;
  Point pen_;
};

}  // namespace levelsmith
