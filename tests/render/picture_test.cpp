#include "output/pictures/picture.hpp"

#include <gmock/gmock.h>

#include "engine/core/error.hpp"
#include "engine/drawing/cell_shapes.hpp"
#include "engine/game/inspector.hpp"
#include "output/pictures/card.hpp"
#include "output/pictures/film.hpp"
#include "output/pictures/storyboard.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith {
namespace {

using testing::HasSubstr;

Card card_from(std::string_view text) {
  const Level level = parse_level(text);
  return {level.game, level.board, level.name, {}};
}

Bitmap bitmap_of(const Picture& picture) {
  Bitmap bitmap = blank_bitmap(picture.extent);
  draw_on(bitmap, picture.draw);
  return bitmap;
}

/// The colour at a point of the board, given in cells.
Colour colour_at(const Card& card, Point point) {
  const Sheet sheet({&card, 1}, {});
  const Rect place = sheet.board_place(0);
  const Rect bounds = card.game->artist().bounds(card.board.size);
  const Point pixel =
      Point{place.x, place.y} + (point - Point{bounds.x, bounds.y}) * (place.width / bounds.width);
  const Bitmap bitmap = bitmap_of(sheet.picture());
  return {bitmap.pixels[static_cast<int>(pixel.y) * bitmap.width + static_cast<int>(pixel.x)]};
}

TEST(Outline, FillsExactlyItsCellsWithHolesAndTouchingCorners) {
  const Board board{{5, 6}, "####..#..#.##.###.###..#...#.#", {}};
  const auto covers = [&](Cell cell) { return board.size.contains(cell) && board.at(cell) == '#'; };
  const Bitmap bitmap = bitmap_of({{60, 50}, [&](Canvas& canvas) {
                                     const Placed placed(canvas, {.scale = 10});
                                     canvas.fill(outline_of_cells(board.size, covers, {0.2, 0.05}), black);
                                   }});
  for (int index = 0; index < board.size.area(); ++index) {
    const Cell cell = board.size.cell(index);
    EXPECT_EQ(bitmap.pixels[(cell.row * 10 + 5) * 60 + cell.col * 10 + 5] != 0, covers(cell)) << index;
  }
}

TEST(Pictures, ThingsAreWhereTheBoardSays) {
  const Card island = card_from(".....\n>>B.X\n#####\n");
  const Colour bird = colour_at(island, {1, 1.8});
  const Colour soil = colour_at(island, {3, 2.9});
  EXPECT_GT(bird.blue(), 2 * bird.red());
  EXPECT_GT(soil.red(), 2 * soil.blue());

  const Card maze = card_from(">..#.\nS...G\n");
  EXPECT_GT(colour_at(maze, {2, 0.5}).red(), 200);
  EXPECT_LT(colour_at(maze, {4.5, 0.5}).red(), 60);
  // Nothing fires before the first move, so no beam is drawn through the start.
  EXPECT_LT(colour_at(card_from(">..S.\n....G\n"), {2, 0.5}).red(), 60);
}

TEST(Pictures, BirdsDifferInShapeAsWellAsColour) {
  std::vector<std::vector<bool>> silhouettes;
  for (int id = 0; id < 4; ++id) {
    Card card = card_from("...\n.RX\n###\n");
    card.board.pieces.front().id = id;
    const Bitmap bitmap =
        bitmap_of({{120, 120}, [&](Canvas& canvas) {
                     const Placed placed(canvas, {.scale = 40});
                     card.game->artist().draw_action(canvas, {&card.board, &card.board}, Medium::screen);
                   }});
    const std::vector<bool> silhouette(bitmap.pixels.begin(), bitmap.pixels.end());
    EXPECT_THAT(silhouettes, testing::Not(testing::Contains(silhouette)));
    silhouettes.push_back(silhouette);
  }
}

TEST(Pictures, EveryLessonShowsAWellFormedBoard) {
  for (const Game* game : all_games()) {
    ASSERT_FALSE(game->artist().rule_examples().empty());
    for (const RuleExample& lesson : game->artist().rule_examples()) {
      EXPECT_TRUE(game->inspector().inspect(lesson.example).empty()) << lesson.text;
    }
  }
}

TEST(Pictures, NamesStayTextInSvg) {
  Card card = card_from("S.G\n");
  card.title = "</script><img src=x>\x1b\xff蛇";
  const std::string svg = svg_bytes(Sheet({&card, 1}, {}).picture());
  EXPECT_THAT(svg, HasSubstr("<title>&lt;/script&gt;&lt;img src=x&gt;"));
  EXPECT_THAT(svg, HasSubstr("蛇</title>"));
  EXPECT_EQ(svg.find_first_of("\x1b\xff"), std::string::npos);
}

TEST(Pictures, ASheetsBoardsLieInsideItAndApart) {
  std::vector<Card> cards;
  for (const char* text :
       {"S.G\n", "S\n.\n.\n.\n.\nG\n", ">RX\n###\n", "S..................G\n", "S.\n.G\n"}) {
    cards.push_back(card_from(text));
  }
  const Sheet sheet(cards, {.width = 600, .columns = 2});
  EXPECT_EQ(sheet.extent().width, 600);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Rect place = sheet.board_place(i);
    EXPECT_TRUE(place.x > 0 && place.y > 0 && place.right() < 600 && place.bottom() < sheet.extent().height);
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_TRUE(sheet.board_place(j).right() < place.x || sheet.board_place(j).bottom() < place.y);
    }
  }
}

TEST(Pictures, AStoryboardHoldsEveryMoveOnce) {
  const Card card = card_from("S" + std::string(28, '.') + "G\n");
  std::size_t moves = 0;
  for (const Card& panel : storyboard(card, Moves(29, {0, Direction::right}))) {
    EXPECT_EQ(panel.board.tiles.find('S'), moves);
    EXPECT_THAT(panel.title, testing::MatchesRegex("→( →)*"));
    moves += std::ranges::count(panel.title, ' ') + 1;
  }
  EXPECT_EQ(moves, 29U);
}

TEST(Pictures, AStoryboardNamesTheMoverAmongSeveralBirds) {
  const std::vector<Card> panels =
      storyboard(card_from(">RXG<\n#####\n"), Moves{{1, Direction::left}, {0, Direction::right}});
  EXPECT_EQ(panels.front().title, "G ←");
  EXPECT_EQ(panels.back().title, "R →");
}

TEST(Pictures, WhatIsTooLargeIsRefused) {
  const Card card = card_from("S.G\n");
  EXPECT_THROW(png_bytes({{20'000, 20'000}, {}}), InputError);
  EXPECT_THROW(film_bytes(card, Moves(max_film_moves + 1), 0), InputError);
  EXPECT_THROW(film_bytes(card, {}, max_film_side + 1), InputError);
}

TEST(Show, WritesEachFormatAtTheWidthAskedFor) {
  const test::TempFolder folder;
  folder.write("a.level", ">R.@X\n#####\n");
  const auto picture = [&](const std::string& name) {
    EXPECT_EQ(
        test::run_levelsmith({"show", "a.level", "--width", "200", "--out", name}, {.folder = folder.path()})
            .exit_code,
        0);
    return test::read_file(folder.file(name));
  };
  EXPECT_EQ(picture("a.png").substr(12, 8), std::string("IHDR\0\0\0\xc8", 8));
  EXPECT_THAT(picture("a.SVG"), HasSubstr("width=\"200"));
  const std::string gif = picture("a.gif");
  EXPECT_EQ(gif.substr(0, 8), std::string("GIF89a\xc8\0", 8));
  int frames = 0;
  for (auto at = gif.find("\x21\xf9\x04"); at != std::string::npos; at = gif.find("\x21\xf9\x04", at + 1))
    ++frames;
  EXPECT_GT(frames, 12);
}

TEST(Show, CallsALevelWithoutANameByItsFileAndLine) {
  const test::TempFolder folder;
  EXPECT_EQ(test::run_levelsmith({"show", folder.write("two.level", "S.G\n\nSG\n")}).out,
            "two.level\nlaser-maze 1x3\nS.G\n\ntwo.level:3\nlaser-maze 1x2\nSG\n");
}

TEST(Show, AnUnsolvableLevelGetsNoFilm) {
  const test::TempFolder folder;
  const auto result =
      test::run_levelsmith({"show", "--out", "a.gif"}, {.input = "S#G\n", .folder = folder.path()});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.err, HasSubstr("unsolvable"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Show, GivesNoSolutionUnlessAskedAndGoesOnAfterABadLevel) {
  const std::string input = "S.S\n..G\n\nname: a\x1b[31mb\nsolution: rr\nS.G\n";
  const auto result = test::run_levelsmith({"show"}, {.input = input});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(result.out, "a\\x1b[31mb\nlaser-maze 1x3\nS.G\n");
  EXPECT_THAT(test::run_levelsmith({"show", "--solution"}, {.input = input}).out, HasSubstr("solution: rr"));
}

}  // namespace
}  // namespace levelsmith
