#include <nlohmann/json.hpp>

#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

nlohmann::ordered_json traced(const std::string& level) {
  return nlohmann::ordered_json::parse(run_levelsmith({"solve", "--trace"}, {.input = level}).out);
}

TEST(Entities, EveryGameGivesItsPieces) {
  EXPECT_EQ(
      traced(bridge)["entities"].dump(),
      R"([{"kind":"bird","id":0,"cells":[{"x":1,"y":1},{"x":0,"y":1}]},{"kind":"fruit","cells":[{"x":3,"y":1}]}])");
  EXPECT_EQ(
      traced(maze)["entities"].dump(),
      R"([{"kind":"start","cells":[{"x":1,"y":1}]},{"kind":"turret","facing":"up","cells":[{"x":3,"y":1}]}])");
  EXPECT_EQ(traced("#####\n#+$ #\n#####\n")["entities"].dump(),
            R"([{"kind":"player","cells":[{"x":1,"y":1}]},{"kind":"box","cells":[{"x":2,"y":1}]}])");
}

TEST(Trace, HasThePositionAndEventsOfEachMove) {
  const auto trace = traced("#######\n#@ $ .#\n#######\n")["trace"];
  ASSERT_EQ(trace.size(), 3);
  EXPECT_EQ(
      trace[0].dump(),
      R"({"move":"r","actor":0,"events":[],"won":false,"board":["#######","# @$ .#","#######"],)"
      R"("entities":[{"kind":"player","cells":[{"x":2,"y":1}]},{"kind":"box","cells":[{"x":3,"y":1}]}]})");
  EXPECT_EQ(trace[2]["events"].dump(), R"(["push","onto-goal"])");
  EXPECT_EQ(trace[2]["board"][1], "#   @*#");
  EXPECT_EQ(trace[2]["won"], true);
  EXPECT_EQ(traced("R..\n#.X\n###\n")["trace"][0]["events"].dump(), R"(["fall"])");
  EXPECT_TRUE(traced("S#G\n").at("trace").is_null());
}

TEST(JsonLines, EachIsAnsweredBeforeTheNextIsSent) {
  for (const std::string command : {"solve", "rate", "validate"}) {
    const ProgramResult result = run_shell("coproc levelsmith " + command + R"( --format jsonl
      for line in '{"board":["S.G"]}' '{"board":' 'nonsense' '{"board":["S..G"]}'; do
        echo "$line" >&"${COPROC[1]}"
        read -r -t 20 answer <&"${COPROC[0]}" && echo "$answer"
      done)");
    std::vector<std::string> answers;
    for (const std::string& line : lines_of(result.out)) {
      const auto record = nlohmann::json::parse(line);
      answers.push_back(record["source"].get<std::string>() + ' ' + record["length"].dump());
    }
    EXPECT_THAT(answers,
                testing::ElementsAre("<stdin>:1 2", "<stdin>:2 null", "<stdin>:3 null", "<stdin>:4 3"))
        << command;
  }
}

TEST(JsonLines, AnInterruptEndsTheWait) {
  const ProgramResult result =
      run_shell(R"(set -m; coproc { exec levelsmith solve --format jsonl; }; pid=$COPROC_PID
    echo '{"board":["S.G"]}' >&"${COPROC[1]}"; read -r <&"${COPROC[0]}"
    kill -INT $pid; timeout 20 tail --pid $pid -s 0.1 -f /dev/null || kill -KILL $pid; wait $pid)");
  EXPECT_EQ(result.exit_code, 130);
}

TEST(JsonLines, ADocumentThatComesSlowlyIsStillOne) {
  EXPECT_EQ(
      run_shell(
          R"({ echo '{"levels":['; echo '{"board":["S.G"]}'; sleep 0.1; echo ']}'; } | levelsmith solve 2>&1)")
          .out,
      "<stdin>#1: 2 moves: rr\n");
}

TEST(Godot, LoadsAPackAndWalksThroughItsTraces) {
  if (run_shell("command -v godot3-server").exit_code != 0) GTEST_SKIP() << "no Godot";
  const TempFolder folder;
  const std::string godot = "HOME=$PWD godot3-server -s " + source_path("tools/godot/walk.gd").string() +
                            " --pack=game.json --traces=traces.jsonl";
  const ProgramResult result = run_shell(
      "levelsmith import >&2 && levelsmith pack --count 3 --out game.json >&2 && levelsmith solve game.json "
      "--trace >traces.jsonl && " +
          godot,
      {bridge + '\n' + maze + "\n#######\n#@ $ .#\n#######\n", folder.path()});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("3 r push onto-goal: player (4, 1), box (5, 1)\n"));
  EXPECT_THAT(result.out, HasSubstr("3 of 3 levels won"));
  EXPECT_EQ(run_shell("sed -i 1d traces.jsonl && " + godot, {.folder = folder.path()}).exit_code, 1);
}

}  // namespace
}  // namespace levelsmith::test
