#include <fmt/format.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "output/booklet/booklet_pages.hpp"
#include "output/pictures/card.hpp"

namespace levelsmith::booklet {

namespace {

constexpr double lesson_height = 150;
constexpr double lesson_heading_height = 30;

void draw_difficulty_curve(Canvas& canvas, const Pack& pack, Rect box) {
  constexpr std::array<Colour, all_bands.size()> paints{
      {{0x4cb963}, {0x3a9fdc}, {0xf0ac25}, {0xf0604d}, {0x9b5de5}}};
  const double hardest =
      std::max(1.0, difficulty_of(*std::ranges::max_element(pack.levels, {}, difficulty_of)));
  const auto count = static_cast<double>(pack.levels.size());
  const double pitch = std::min(box.width / count, 22.0);
  double left = box.centre().x - pitch * (count - 0.2) / 2;
  for (const RatedLevel& level : pack.levels) {
    const double height = box.height * (0.06 + 0.94 * difficulty_of(level) / hardest);
    canvas.fill(Path().rectangle({left, box.bottom() - height, pitch * 0.8, height}, 2),
                paints[static_cast<std::size_t>(band_of_level(level))]);
    left += pitch;
  }
}

std::string cover_summary(const Pack& pack) {
  const auto [easiest, hardest] = std::ranges::minmax_element(pack.levels, {}, difficulty_of);
  std::string text =
      fmt::format("{}  ·  {}", counted(pack.levels.size(), "puzzle"), name_of(band_of_level(*easiest)));
  if (band_of_level(*easiest) != band_of_level(*hardest))
    text += fmt::format(" to {}", name_of(band_of_level(*hardest)));
  if (!pack.theme.author.empty()) text += "  ·  by " + pack.theme.author;
  return text;
}

void draw_lessons(Canvas& canvas, const Game& game, Rect box) {
  canvas.text(game.about().title, {box.x, box.y}, {.size = 15, .colour = ink, .bold = true});
  double top = box.y + lesson_heading_height;
  for (const RuleExample& lesson : game.artist().rule_examples()) {
    const Rect place = fit_board(game, lesson.example.size, {box.x, top, 210, lesson_height - 14});
    draw_board(canvas, game, lesson.example, place, Medium::paper);
    canvas.text(lesson.text, {box.x + 232, place.y + 6},
                {.size = 12, .colour = ink, .max_width = box.width - 232, .max_lines = 8});
    top += lesson_height;
  }
}

}  // namespace

Page cover(const Pack& pack, Rect body) {
  return [&pack, body](Canvas& canvas) {
    const double middle = body.centre().x;
    const double title_size = display_width(terminal_safe(pack.title)) > 44 ? 22 : 36;
    const Extent title = canvas.text(pack.title, {middle, body.y + 50},
                                     {.size = title_size,
                                      .colour = ink,
                                      .bold = true,
                                      .align = Align::centre,
                                      .max_width = body.width,
                                      .max_lines = 3});
    const double top = body.y + 62 + title.height;
    canvas.text(cover_summary(pack), {middle, top},
                {.size = 13, .colour = quiet_ink, .align = Align::centre, .max_width = body.width});

    const Level& hero = pack.levels[pack.levels.size() * 3 / 4].level;
    const Rect room{body.x + 30, top + 52, body.width - 60, body.bottom() - 130 - (top + 52)};
    draw_board(canvas, *hero.game, hero.board, fit_board(*hero.game, hero.board.size, room), Medium::screen);
    draw_difficulty_curve(canvas, pack, {room.x, body.bottom() - 92, room.width, 58});
    canvas.text("Difficulty, from the first puzzle to the last", {middle, body.bottom() - 26},
                {.size = 8.5, .colour = quiet_ink, .align = Align::centre});
  };
}

std::vector<Page> rules_pages(const Pack& pack, Rect body) {
  constexpr double note_height = 34;
  std::vector<std::vector<std::pair<const Game*, Rect>>> layout(1);
  double top = body.y + note_height;
  for (const Game* game : pack.games()) {
    const double height =
        lesson_heading_height + lesson_height * static_cast<double>(game->artist().rule_examples().size());
    if (top + height > body.bottom() + 20) {
      layout.emplace_back();
      top = body.y;
    }
    layout.back().emplace_back(game, Rect{body.x, top, body.width, height});
    top += height;
  }
  std::vector<Page> pages;
  pages.reserve(layout.size());
  for (const auto& games : layout) {
    pages.emplace_back([games, body, is_first = pages.empty()](Canvas& canvas) {
      if (is_first) {
        canvas.text(
            "Every puzzle can be won. Par is the fewest moves known to do it; the dots show how hard it is.",
            {body.x, body.y}, {.size = 9.5, .colour = quiet_ink, .max_width = body.width, .max_lines = 2});
      }
      for (const auto& [game, box] : games) draw_lessons(canvas, *game, box);
    });
  }
  return pages;
}

}  // namespace levelsmith::booklet
