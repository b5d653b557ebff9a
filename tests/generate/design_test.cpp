// What a designer asks of generated levels, checked on the oracle and not by the generator's own proofs.
#include <gmock/gmock.h>

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/game/designer.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"
#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Game& classic() {
  return *find_game("snakebird-classic");
}

std::vector<nlohmann::json> generated(const std::string& options) {
  const ProgramResult result = run_shell("levelsmith generate --format jsonl " + options);
  EXPECT_EQ(result.exit_code, 0) << options << '\n' << result.err;
  std::vector<nlohmann::json> records;
  for (const std::string& line : lines_of(result.out)) records.push_back(nlohmann::json::parse(line));
  EXPECT_FALSE(records.empty()) << options;
  return records;
}

std::string with_air(const nlohmann::json& record, std::size_t cells) {
  const std::string air(cells, '.');
  std::string text;
  for (const std::string row : record["board"]) text.append(air).append(row).append(air) += '\n';
  const std::string sky = std::string(text.find('\n'), '.') + '\n';
  for (std::size_t row = 0; row < cells; ++row) text.insert(0, sky);
  return "game: snakebird-classic\n" + text;
}

Board board_in(const nlohmann::json& record) {
  std::string text;
  for (const std::string row : record["board"]) text += row + '\n';
  return parse_level(text, find_game(record["game"].get<std::string>())).board;
}

/// Whether some bird cannot get out alone, with any share of the fruit.
bool has_a_bird_that_needs_help(const Game& game, const Board& board) {
  const auto is_stuck = [&](const Piece& bird) {
    for (int share = 0; share < 1 << board.count(snakebird::fruit_piece); ++share) {
      Board alone{board.size, board.tiles, {bird}};
      int fruit = 0;
      for (const Piece& piece : board.pieces) {
        if (piece.kind == snakebird::block_piece ||
            (piece.kind == snakebird::fruit_piece && (share >> fruit++ & 1) != 0))
          alone.pieces.push_back(piece);
      }
      if (oracle::shortest(game, alone)) return false;
    }
    return true;
  };
  const int birds = board.count(snakebird::bird_piece);
  return birds > 1 && std::any_of(board.pieces.begin(), board.pieces.begin() + birds, is_stuck);
}

bool needs_its_block(Board board) {
  const auto is_block = [](const Piece& piece) { return piece.kind == snakebird::block_piece; };
  return std::erase_if(board.pieces, is_block) == 1 && !oracle::shortest(classic(), board);
}

/// True too for the tags that are not about taking a thing off the board.
bool needs_its_tool(const Game& game, const Board& board, std::string_view tag) {
  const auto length_with = [&](char from, char to) {
    Board changed = board;
    std::ranges::replace(changed.tiles, from, to);
    return oracle::shortest(game, changed).value_or(INT_MAX);
  };
  if (tag == "bird-as-tool") return has_a_bird_that_needs_help(game, board);
  if (tag == "block-as-tool") return needs_its_block(board);
  if (tag == "portal-as-tool") return length_with('O', '.') == INT_MAX;
  return tag != "spike-as-tool" ||
         std::min(length_with('|', '.'), length_with('|', '#')) < oracle::shortest(game, board);
}

TEST(OpenEdges, HardClassicLevelsPlayTheSameInAnyAirAndMostNeedTeamwork) {
  constexpr int count = 20;
  int teams = 0;
  std::set<std::size_t> widths;
  for (const nlohmann::json& record :
       generated("--game snakebird-classic --band hard --count " + std::to_string(count))) {
    SCOPED_TRACE(with_air(record, 0));
    for (const std::size_t cells : {4, 10})
      EXPECT_EQ(oracle::shortest(classic(), parse_level(with_air(record, cells)).board),
                record["length"].get<int>());
    const auto rated = nlohmann::json::parse(
        run_levelsmith({"rate", "--format", "jsonl"}, {.input = with_air(record, 10)}).out);
    EXPECT_EQ(rated["band"], "hard");
    teams += has_a_bird_that_needs_help(classic(), board_in(record)) ? 1 : 0;
    widths.insert(record["board"][0].get<std::string>().size());
  }
  EXPECT_GE(2 * teams, count);
  EXPECT_GE(widths.size(), 3U);
}

TEST(OpenEdges, ALevelIsFramedUnlessASizeIsGiven) {
  const std::string options = "--game snakebird-classic --band easy --birds 1 --count 4";
  for (const nlohmann::json& record : generated(options + " --size 8x9"))
    EXPECT_EQ(board_in(record).size, (Size{8, 9}));
  for (const nlohmann::json& record : generated(options)) {
    EXPECT_THAT(record["board"][1].get<std::string>(), testing::Each('.'));
    EXPECT_THAT(record["board"].get<std::vector<std::string>>(),
                testing::Each(testing::AllOf(testing::StartsWith(".."), testing::EndsWith(".."))));
  }
}

TEST(OpenEdges, AnExitAboveABirdThatLooksSidewaysIsTidiest) {
  const auto clutter = [](const std::string& rows) {
    const std::string land = "..####...\n...#.....\n...#.....\n...#.....\n";
    return classic().designer().clutter(parse_level(rows + land, &classic()).board);
  };
  const int tidy = clutter("........X\n.........\n..>R.....\n");
  EXPECT_GT(clutter(".........\n.........\n..>R.X...\n"), tidy);
  EXPECT_GT(clutter("........X\n...v.....\n...R.....\n"), tidy);
  EXPECT_GT(clutter("O..O....X\n.........\n..>R.....\n"), clutter("O.....O.X\n.........\n..>R.....\n"));
}

TEST(WalledEdges, ReachTheLengthsOfTheFirstRelease) {
  // The least that it finds with as many candidates and seeds 1 to 3.
  constexpr int record_length = 100;
  for (const std::string game : {"snakebird", "snakebird-classic"}) {
    const nlohmann::json record =
        generated(
            "--edges walled --size 8x8 --bird-length 3 --fruit 2 --blocks 0 --portals 0 "
            "--objective length --count 1 --candidates 200000 --game " +
            game)
            .at(0);
    EXPECT_GE(oracle::shortest(*find_game(game), board_in(record)), record_length);
  }
}

TEST(OpenEdges, ValidateShowsTheWayRoundTheEdge) {
  const std::string level = ".....\n>>R#X\n####.\n";
  EXPECT_THAT(run_levelsmith({"validate", "--game", "snakebird-classic"}, {.input = level}).out,
              Not(HasSubstr("leans-on-edge")));
  const std::string roofed = "game: snakebird-classic\n>>R.#.X\n###.#.#\n###...#\n#######\n";
  const std::string report = run_levelsmith({"validate"}, {.input = roofed}).out;
  EXPECT_THAT(report, HasSubstr("[leans-on-edge]"));
  EXPECT_THAT(report, HasSubstr("with air around it, it takes"));
}

TEST(Tools, ALevelWithABlockCannotBeWonWithoutItNorAsSoonIfItIsGround) {
  for (const nlohmann::json& record :
       generated("--game snakebird-classic --band medium,hard --blocks 1 --count 10")) {
    std::string text = with_air(record, 0);
    EXPECT_TRUE(needs_its_block(board_in(record))) << text;
    std::ranges::replace(text, '0', '#');
    EXPECT_GT(oracle::shortest(classic(), parse_level(text).board).value_or(INT_MAX),
              record["length"].get<int>());
  }
}

TEST(Tools, APieceWhoseTagIsLeftOutIsNotDrawn) {
  for (const nlohmann::json& record : generated("--game snakebird-classic --band easy --without-tag "
                                                "needs-push,needs-portal,needs-teamwork --count 8")) {
    EXPECT_EQ(record["board"].dump().find_first_of("0OG"), std::string::npos) << record["board"];
  }
}

TEST(Tools, ALevelFileCanRequireOne) {
  const auto validate = [](const std::string& tag, const std::string& board) {
    return run_levelsmith({"validate"}, {.input = "requires: " + tag + '\n' + board});
  };
  EXPECT_EQ(validate("portal-as-tool", ">R.O#..O.X\n##########\n").exit_code, 0);
  const ProgramResult in_the_way = validate("block-as-tool", ">R0.X.\n######\n");
  EXPECT_EQ(in_the_way.exit_code, 1);
  EXPECT_THAT(in_the_way.out, HasSubstr("[requirement-unmet]"));
  EXPECT_THAT(validate("luck", "S.G\n").out, HasSubstr("[unknown-tag]"));
}

void expect_a_lesson(const Game& game, const Mechanic& taught, const nlohmann::json& lesson) {
  const Board board = board_in(lesson);
  EXPECT_EQ(lesson["band"], "beginner");
  EXPECT_LE(oracle::shortest(game, board).value_or(INT_MAX), game.name() == "sokoban" ? 20 : 14);
  EXPECT_TRUE(needs_its_tool(game, board, taught.tag));
  const auto tags = lesson["tags"].get<std::vector<std::string>>();
  for (const Mechanic& other : game.about().mechanics) {
    if (std::ranges::count(taught.includes, other.tag) > 0) continue;
    EXPECT_EQ(std::ranges::count(tags, other.tag), other.tag == taught.tag ? 1 : 0) << other.tag;
  }
}

TEST(Lessons, EveryMechanicHasSomeThatNeedNoOther) {
  for (const Game* game : all_games()) {
    for (const Mechanic& taught : game->about().mechanics) {
      const std::string options =
          "--count 2 --game " + std::string(game->name()) + " --teach " + std::string(taught.tag);
      SCOPED_TRACE(options);
      for (const nlohmann::json& lesson : generated(options)) expect_a_lesson(*game, taught, lesson);
    }
  }
}

TEST(Lessons, WhatCannotBeMetIsRefused) {
  for (const char* options :
       {"--teach needs-portal", "--teach has-traps", "--known needs-fall", "--teach needs-fall --band hard",
        "--tag needs-fall --without-tag needs-fall"}) {
    EXPECT_EQ(run_shell(std::string("levelsmith generate --game snakebird ") + options).exit_code, 2)
        << options;
  }
}

}  // namespace
}  // namespace levelsmith::test
