#pragma once

#include <array>
#include <string_view>

#include "puzzlescript/small_games.hpp"

namespace levelsmith::puzzlescript {

struct Feature {
  std::string_view name;
  SmallGame game;
  std::string_view keys;
  /// The board afterwards, or how the last key ends if it does not play on.
  std::string_view result;
};

inline constexpr std::string_view fall_rule = "down [ stationary Crate | no Wall ] -> [ down Crate | ] again";

/// One for each feature of the language. The official engine gives the same results.
inline constexpr auto language_features = std::to_array<Feature>({
    {"Walking", {"", "p./.."}, "rd", "../.p"},
    {"WallsBlock", {"", "p#"}, "r", "unchanged"},
    {"EdgesBlock", {"", "p."}, "u", "unchanged"},
    {"PropertiesPush", {push_rule, "pb."}, "r", ".pb"},
    {"RulesRepeat",
     {"[ > Player | Crate ] -> [ > Player | > Crate ]\n[ > Crate | Crate ] -> [ > Crate | > Crate ]",
      "pccc."},
     "r",
     ".pccc"},
    {"Pulling", {"[ < Player | Crate ] -> [ < Player | < Crate ]", "cp."}, "r", ".cp"},
    {"TurnedLeft", {"[ > Player | Crate ] -> [ Player | ^ Crate ]", "../pc/.."}, "r", ".c/p./.."},
    {"TurnedRight", {"[ > Player | Crate ] -> [ Player | v Crate ]", "../pc/.."}, "r", "../p./.c"},
    {"RuleDirections",
     {"vertical [ > Player | Crate ] -> [ > Player | > Crate ]", "pc./c../..."},
     "rd",
     ".c./p../c.."},
    {"Moving", {"[ moving Player ] [ Ball ] -> [ moving Player ] [ moving Ball ]", "pb/.."}, "d", "../pb"},
    {"Perpendicular",
     {"[ perpendicular Player | Crate ] -> [ perpendicular Player | perpendicular Crate ]", "pc/.."},
     "d",
     "../pc"},
    {"Parallel",
     {"[ parallel Player | Crate ] -> [ parallel Player | parallel Crate ]", ".pc/..."},
     "ld",
     ".c./p.."},
    {"HorizontalMovement", {"[ horizontal Player ] -> [ Player Mark ]", "p./.."}, "dr", "../&."},
    {"Orthogonal", {"[ orthogonal Player ] -> [ Player Mark ]", "p."}, "x", "unchanged"},
    {"Stationary", {"[ > Player ] -> [ stationary Player ]", "p."}, "r", "unchanged"},
    {"Action", {"[ action Player | Crate ] -> [ action Player | Ball ]", "cpc"}, "x", "bpb"},
    {"NoAction", {.rules = "[ action Player ] -> [ Player Mark ]", .prelude = "noaction"}, "x", "unchanged"},
    {"NoBefore", {"[ > Player | Crate no Target ] -> [ > Player | ]", "@pc"}, "lr", "@.p"},
    {"NoAfter", {"[ Player | ] -> [ Player | no Load ]", "bp#"}, "x", ".p#"},
    {"Aggregates", {"[ > Player | @ ] -> [ Player | % ]", "cp@"}, "lr", "cp%"},
    {"PropertyCarried", {"[ > Hero | Load ] -> [ Load | Hero ]", "pbc"}, "rr", "bcp"},
    {"PropertyAcrossLayers", {"[ action Player | Anything ] -> [ action Player | ]", "mpc"}, "x", ".p."},
    {"Ellipsis", {"[ > Player | ... | Crate ] -> [ Player | ... | > Crate ]", "p.#c."}, "r", "p.#.c"},
    {"TwoEllipses",
     {"[ action Player | ... | Wall | ... | Crate ] -> [ Player | ... | Wall | ... | Ball ]", "pc#.c"},
     "x",
     "pc#.b"},
    {"SeveralPatterns", {"[ action Hero ] [ Mark ] -> [ ] [ Hero ]", "p#m"}, "x", ".#p"},
    {"FirstMatchWins", {"[ action Hero ] [ Mark ] -> [ ] [ Hero ]", "pm/m."}, "x", ".m/p."},
    {"RowsComeFirstSideways", {"right [ action Hero ] [ Mark ] -> [ ] [ Hero ]", "pm/m."}, "x", ".p/m."},
    {"Groups",
     {"[ > Player | Crate ] -> [ > Player | > Crate ]\n[ > Ball | Crate ] -> [ > Ball | > Crate ]\n+ [ > "
      "Crate | Ball ] -> [ > Crate | > Ball ]",
      "pcbc."},
     "r",
     ".pcbc"},
    {"Loops",
     {"startloop\nright [ Mark | Crate ] -> [ Mark | Mark ]\nright [ Mark | Ball ] -> [ Mark | Mark "
      "]\nendloop",
      "pmbcbc"},
     "x",
     "pmmmmm"},
    {"EndlessLoopsEndThePhase",
     {"startloop\n[ Crate ] -> [ Ball ]\n[ Ball ] -> [ Crate ]\nendloop\n[ Crate ] -> [ ]", "p.c"},
     "r",
     ".pc"},
    {"Late", {"late [ Player | Crate ] -> [ Player | Ball ]", "p.c"}, "r", ".pb"},
    {"RigidBodiesStopAsOne",
     {"rigid [ > Player | Crate ] -> [ > Player | > Crate ]\n+ rigid [ moving Crate | Crate ] -> [ moving "
      "Crate | moving Crate ]",
      "pc./.c#"},
     "r",
     "unchanged"},
    {"RigidBodiesMoveAsOne",
     {"rigid [ > Player | Crate ] -> [ > Player | > Crate ]\n+ rigid [ moving Crate | Crate ] -> [ moving "
      "Crate | moving Crate ]",
      "pc./.c."},
     "r",
     ".pc/..c"},
    {"Again", {fall_rule, "pc/../../.#"}, "x", "p./../.c/.#"},
    {"AgainNeedsAChange",
     {"[ Crate ] -> again\n[ action Player ] [ Crate ] -> [ action Player ] [ action Crate ]\n[ stationary "
      "Crate ] -> [ Ball ]",
      "pc"},
     "x",
     "unchanged"},
    {"DecorationIsAChange",
     {"[ action Player ] -> [ action Player Spark ] again\n[ stationary Player | Crate ] -> [ Player | "
      "Ball ]",
      "pc"},
     "x",
     "!b"},
    {"EndlessAgain",
     {"[ Crate ] -> [ Twin ] again\n[ Ball ] -> [ Crate ] again\n[ Twin ] -> [ Ball ]", "pc"},
     "x",
     "endless"},
    {"Cancel", {"late [ Player Mark ] -> cancel", "pm"}, "r", "cancelled"},
    {"CancelEndsOnlyItsOwnTurn",
     {"down [ Crate ] -> [ down Crate ] again\nlate [ Crate Mark ] -> cancel", "pc/../.m"},
     "x",
     "p./.c/.m"},
    {"Restart", {"late [ Player Mark ] -> restart", "pm"}, "r", "restarted"},
    {"CancelBeatsRestart",
     {"late [ Player Mark ] -> restart\nlate [ Player Mark ] -> cancel", "pm"},
     "r",
     "cancelled"},
    {"Win", {"[ > Player | Wall ] -> win", "p#"}, "r", "won"},
    {"IdleCommands", {"[ > Player ] -> checkpoint sfx0 message (not a comment", "p."}, "r", ".p"},
    {"AllOn", {push_rule, "pct", "all Target on Load"}, "r", "won"},
    {"AllOnNotYet", {push_rule, "pctt", "all Target on Load"}, "r", ".p@t"},
    {"SomeOn", {push_rule, "pctt", "some Target on Load"}, "r", "won"},
    {"NoOn", {push_rule, "p@.", "no Crate on Target"}, "r", "won"},
    {"No", {"late [ Player Mark ] -> [ Player ]", "pm", "no Mark"}, "r", "won"},
    {"EveryConditionCounts", {"", "ptm", "any Player on Target\nno Mark"}, "r", ".+m"},
    {"RestartWinsAWonLevel", {"[ > Player ] -> restart", "p.", "no Mark"}, "r", "won"},
    {"RulesOnStart",
     {.rules = fall_rule, .levels = "pc/../.#", .prelude = "run_rules_on_level_start"},
     "",
     "p./.c/.#"},
    {"PlayerMustMove",
     {.rules = "[ > Player | Crate ] -> [ Player | Ball ]",
      .levels = "pc",
      .prelude = "require_player_movement"},
     "r",
     "cancelled"},
    {"SeveralPlayers", {.rules = "", .levels = "pq.", .player = "Hero or Twin"}, "r", ".pq"},
    {"AggregatePlayer", {.rules = "", .levels = "&./p.", .player = "Hero and Mark"}, "r", ".&/p."},
    {"ReplacementsKeepTheMovement", {"[ Hero Mark ] -> [ Twin Mark ]", "&."}, "r", "mq"},
    {"NewObjectsStand", {"[ Mark ] -> [ Twin ]", "&."}, "r", "q."},
    {"FirstMoverTakesTheCell",
     {"[ action Player ] [ Crate | | Ball ] -> [ Player ] [ > Crate | | < Ball ]", "pb.c"},
     "x",
     "p.bc"},
});

}  // namespace levelsmith::puzzlescript
