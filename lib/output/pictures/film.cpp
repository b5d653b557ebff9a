#include "output/pictures/film.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/game/playthrough.hpp"
#include "output/pictures/gif_encoder.hpp"

namespace levelsmith {

namespace {

// In hundredths of a second.
constexpr int film_tick = 3;
constexpr int pause_between_moves = 12;
constexpr int pause_at_ends = 120;

constexpr int ticks_per_move = 4;
constexpr int ticks_per_drop = 2;
constexpr int ticks_per_exit = 6;

/// Draws the instants of a playthrough over a backdrop that is drawn once.
class Camera {
 public:
  Camera(const Card& card, const Sheet& sheet)
      : card_(card), place_(sheet.board_place(0)), backdrop_(blank_bitmap(sheet.extent())) {
    draw_on(backdrop_, [&](Canvas& canvas) {
      sheet.draw_mount(canvas);
      framed(canvas, [&] { card.game->artist().draw_scenery(canvas, card.board, Medium::screen); });
    });
  }

  /// A bar along the bottom shows the share of the moves that is done.
  [[nodiscard]] Bitmap shoot(const Moment& moment, double done) const {
    Bitmap frame = backdrop_;
    draw_on(frame, [&](Canvas& canvas) {
      framed(canvas, [&] { card_.game->artist().draw_action(canvas, moment, Medium::screen); });
      canvas.fill(Path().rectangle({0, frame.height - 4.0, frame.width * done, 4}), {0xf4524d});
    });
    return frame;
  }

 private:
  void framed(Canvas& canvas, const std::function<void()>& draw) const {
    draw_framed(canvas, *card_.game, card_.board.size, place_, draw);
  }

  const Card& card_;
  Rect place_;
  Bitmap backdrop_;
};

/// Calls `visit` with the frames of each move in turn.
void for_each_move(const Card& card, std::span<const Move> moves,
                   const std::function<void(std::size_t, const std::vector<Board>&)>& visit) {
  const auto playthrough = card.game->play(card.board);
  Step step;
  for (std::size_t i = 0; i < moves.size() && step.outcome == Outcome::playing; ++i) {
    std::vector<Board> frames;
    step = playthrough->play(moves[i], &frames);
    visit(i, frames);
  }
}

std::vector<Bitmap> palette_samples(const Card& card, std::span<const Move> moves, const Camera& camera) {
  std::vector<Bitmap> samples{camera.shoot({&card.board, &card.board}, 1)};
  for_each_move(card, moves, [&](std::size_t index, const std::vector<Board>& frames) {
    if (frames.empty() || (index >= 3 && index + 1 != moves.size())) return;
    samples.push_back(camera.shoot({&frames.front(), &frames.front()}, 1));
  });
  return samples;
}

Sheet film_sheet(const Card& card, int width) {
  constexpr double usual_side = 720;
  if (width == 0) {
    const Extent still = Sheet({&card, 1}, {}).extent();
    width = static_cast<int>(still.width * std::min(1.0, usual_side / std::max(still.width, still.height)));
  }
  Sheet sheet({&card, 1}, {.width = width});
  if (std::max(sheet.extent().width, sheet.extent().height) > max_film_side) {
    throw InputError(fmt::format("a GIF may be {} pixels a side at most", max_film_side));
  }
  return sheet;
}

}  // namespace

std::string film_bytes(const Card& card, std::span<const Move> moves, int width) {
  if (moves.size() > max_film_moves) {
    throw InputError(
        fmt::format("a GIF holds {} moves at most, and this solution has {}", max_film_moves, moves.size()));
  }
  const Camera camera(card, film_sheet(card, width));
  GifEncoder gif(palette_samples(card, moves, camera));
  Board shown = card.board;
  gif.add_frame(camera.shoot({&shown, &shown}, 0), pause_at_ends);
  for_each_move(card, moves, [&](std::size_t index, const std::vector<Board>& frames) {
    const double done = static_cast<double>(index + 1) / static_cast<double>(moves.size());
    const int pause = index + 1 == moves.size() ? pause_at_ends : pause_between_moves;
    for (const Board& next : frames) {
      int ticks = next.pieces.size() < shown.pieces.size() ? ticks_per_exit : ticks_per_drop;
      if (&next == &frames.front()) ticks = ticks_per_move;
      for (int tick = 1; tick <= ticks; ++tick) {
        const bool rests = tick == ticks && &next == &frames.back();
        gif.add_frame(camera.shoot({&shown, &next, static_cast<double>(tick) / ticks}, done),
                      rests ? pause : film_tick);
      }
      shown = next;
    }
  });
  return gif.finish();
}

}  // namespace levelsmith
