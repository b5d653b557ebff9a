#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/games.hpp"
#include "support/program.hpp"

namespace levelsmith::test {

/// Runs `generate` in a folder of the test's own.
class Generate : public testing::Test {
 protected:
  using Levels = std::vector<nlohmann::json>;

  [[nodiscard]] ProgramResult shell(const std::string& script) const {
    return run_shell(script, {.folder = folder.path()});
  }

  /// What a run stored, which must be all that it was asked for.
  [[nodiscard]] Levels generate(const std::string& options) const {
    const ProgramResult result = shell("levelsmith generate --format jsonl " + options);
    EXPECT_EQ(result.exit_code, 0) << options << '\n' << result.err;
    Levels levels;
    for (const std::string& line : lines_of(result.out)) levels.push_back(nlohmann::json::parse(line));
    return levels;
  }

  static Level level_of(const nlohmann::json& record) {
    std::string text;
    for (const auto& row : record["board"]) text += row.get<std::string>() + '\n';
    return parse_level(text, find_game(record["game"].get<std::string>()));
  }

  TempFolder folder;
};

}  // namespace levelsmith::test
