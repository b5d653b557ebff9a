// What a designer asks of generated levels, checked on the oracle and not by the generator's own proofs.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "games/reading.hpp"
#include "games/registry.hpp"
#include "games/snakebird/snakebird.hpp"
#include "oracle/oracle.hpp"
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

std::optional<int> oracle_length(const Board& board) {
  return oracle::examine(classic(), board, 1'000'000).value().length;
}

bool has_a_bird_that_needs_help(const Board& board) {
  return board.count(snakebird::bird_piece) > 1 && std::ranges::any_of(board.pieces, [&](const Piece& bird) {
           Board alone = board;
           std::erase_if(alone.pieces, [&](const Piece& other) {
             return other.kind == snakebird::bird_piece && other != bird;
           });
           return bird.kind == snakebird::bird_piece && !oracle_length(alone);
         });
}

TEST(OpenEdges, HardClassicLevelsPlayTheSameInAnyAirAndMostNeedTeamwork) {
  int teams = 0;
  for (const nlohmann::json& record : generated("--game snakebird-classic --band hard --count 10")) {
    const Board board = parse_level(with_air(record, 0)).board;
    EXPECT_EQ(board.size, (Size{8, 8}));
    EXPECT_EQ(oracle_length(parse_level(with_air(record, 4)).board), record["length"].get<int>());
    const auto rated = nlohmann::json::parse(
        run_levelsmith({"rate", "--format", "jsonl"}, {.input = with_air(record, 10)}).out);
    EXPECT_EQ(rated["length"], record["length"]);
    EXPECT_EQ(rated["band"], "hard");
    teams += has_a_bird_that_needs_help(board) ? 1 : 0;
  }
  EXPECT_GE(teams, 5);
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

TEST(Tools, ALevelWithABlockCannotBeWonWithoutIt) {
  for (const nlohmann::json& record :
       generated("--game snakebird-classic --band medium --blocks 1 --birds 1 --count 6")) {
    Board board = parse_level(with_air(record, 0)).board;
    EXPECT_EQ(
        std::erase_if(board.pieces, [](const Piece& piece) { return piece.kind == snakebird::block_piece; }),
        1);
    EXPECT_FALSE(oracle_length(board)) << with_air(record, 0);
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

TEST(Lessons, EveryMechanicHasOneThatNeedsNoOther) {
  for (const Game* game : all_games()) {
    const std::vector<Mechanic>& mechanics = game->about().mechanics;
    for (const Mechanic& taught : mechanics) {
      const std::string options =
          "--count 1 --game " + std::string(game->name()) + " --teach " + std::string(taught.tag);
      SCOPED_TRACE(options);
      const nlohmann::json lesson = generated(options).at(0);
      EXPECT_EQ(lesson["band"], "beginner");
      EXPECT_LE(lesson["length"], game->name() == "sokoban" ? 20 : 14);
      const auto tags = lesson["tags"].get<std::vector<std::string>>();
      for (const Mechanic& other : mechanics) {
        if (std::ranges::count(taught.includes, other.tag) > 0) continue;
        EXPECT_EQ(std::ranges::count(tags, other.tag), other.tag == taught.tag ? 1 : 0) << other.tag;
      }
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
