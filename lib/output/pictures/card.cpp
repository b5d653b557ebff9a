#include "output/pictures/card.hpp"

#include <algorithm>
#include <cmath>

namespace levelsmith {

namespace {

/// Width over height of a card's box; a very long or tall board lies loose in its box.
double box_aspect(const Card& card, bool alone) {
  const Rect bounds = card.game->artist().bounds(card.board.size);
  return std::clamp(bounds.width / bounds.height, alone ? 0.3 : 0.7, alone ? 12 : 2.4);
}

int suitable_columns(std::size_t count) {
  return static_cast<int>(count <= 4 ? count : std::lround(std::ceil(std::sqrt(static_cast<double>(count)))));
}

double suitable_width(std::span<const Card> cards, int columns) {
  if (cards.size() > 1) return std::min(420.0 * columns, 6000.0);
  const Rect bounds = cards.front().game->artist().bounds(cards.front().board.size);
  const double longer_side = std::max(bounds.width, bounds.height);
  const double cell = std::clamp(1400 / longer_side, 4.0, 64.0);
  return std::max(360.0, std::round(bounds.width * cell));
}

}  // namespace

Rect fit_board(const Game& game, Size size, Rect box) {
  const Rect bounds = game.artist().bounds(size);
  const double scale = std::min(box.width / bounds.width, box.height / bounds.height);
  const Extent fitted{bounds.width * scale, bounds.height * scale};
  return {box.centre().x - fitted.width / 2, box.centre().y - fitted.height / 2, fitted.width, fitted.height};
}

void draw_framed(Canvas& canvas, const Game& game, Size size, Rect place, const std::function<void()>& draw) {
  const Rect bounds = game.artist().bounds(size);
  const double scale = place.width / bounds.width;
  const Placed placed(canvas, {{place.x - bounds.x * scale, place.y - bounds.y * scale}, scale});
  canvas.clip(Path().rectangle(bounds, 0.3));
  draw();
}

void draw_board(Canvas& canvas, const Game& game, const Board& board, Rect place, Medium medium) {
  draw_framed(canvas, game, board.size, place, [&] {
    game.artist().draw_scenery(canvas, board, medium);
    game.artist().draw_action(canvas, {&board, &board}, medium);
    if (medium == Medium::paper) {
      canvas.stroke(Path().rectangle(game.artist().bounds(board.size), 0.3), {{0x555555}, 0.11});
    }
  });
}

Sheet::Sheet(std::span<const Card> cards, SheetOptions options) : cards_(cards) {
  const int count = static_cast<int>(cards.size());
  const int columns = std::min(count, options.columns > 0 ? options.columns : suitable_columns(cards.size()));
  const double width = options.width > 0 ? options.width : suitable_width(cards, columns);
  text_size_ = std::min(width / columns / 22, 12 + width / columns / 70);
  const double gap = std::round(text_size_ * 1.2);
  const bool captioned = std::ranges::any_of(
      cards, [](const Card& card) { return !card.title.empty() || !card.detail.empty(); });

  double top = gap;
  double height = 0;
  for (int first = 0; first < count; first += columns) {
    const auto row = cards.subspan(first, std::min(columns, count - first));
    const double room = width - gap * static_cast<double>(row.size() + 1);
    double aspects = 0;
    for (const Card& card : row) aspects += box_aspect(card, count == 1);
    // A short last row keeps the height of the one before.
    height = std::ssize(row) == columns ? room / aspects : std::min(height, room / aspects);
    double left = gap;
    for (const Card& card : row) {
      boxes_.push_back({left, top, height * box_aspect(card, count == 1), height});
      left = boxes_.back().right() + gap;
    }
    top += std::round(height + gap + (captioned ? 2.7 * text_size_ : 0));
  }
  extent_ = {width, top};
}

Rect Sheet::board_place(std::size_t card) const {
  return fit_board(*cards_[card].game, cards_[card].board.size, boxes_[card]);
}

Picture Sheet::picture() const {
  const auto draw = [*this](Canvas& canvas) {
    draw_mount(canvas);
    for (std::size_t i = 0; i < cards_.size(); ++i) {
      draw_board(canvas, *cards_[i].game, cards_[i].board, board_place(i), Medium::screen);
    }
  };
  return {extent_, draw, cards_.size() == 1 ? cards_.front().title : ""};
}

void Sheet::draw_mount(Canvas& canvas) const {
  canvas.fill(Path().rectangle({0, 0, extent_.width + 1, extent_.height + 1}), {0xf7f4ee});
  for (std::size_t i = 0; i < cards_.size(); ++i) {
    const Point top{boxes_[i].x + text_size_ * 0.2, boxes_[i].bottom() + text_size_ * 0.45};
    const double room = boxes_[i].width - text_size_ * 0.4;
    canvas.text(cards_[i].title, top,
                {.size = text_size_, .colour = {0x262b38}, .bold = true, .max_width = room});
    canvas.text(cards_[i].detail, top + Point{0, text_size_ * 1.35},
                {.size = text_size_ * 0.78, .colour = {0x656b7a}, .max_width = room});
  }
}

}  // namespace levelsmith
