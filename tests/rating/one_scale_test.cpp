#include <nlohmann/json.hpp>
#include <set>

#include "samples.hpp"

namespace levelsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Starts with a database that formula 1 rated.
class OneScale : public testing::Test {
 protected:
  OneScale() {
    std::filesystem::copy(source_path("tests/pins/inputs/unfinished.db"), folder.file("levels.db"));
  }

  [[nodiscard]] ProgramResult run(const std::string& script) const {
    ProgramResult result = run_shell(script, {.folder = folder.path()});
    EXPECT_EQ(result.exit_code, 0) << script << '\n' << result.err;
    return result;
  }

  [[nodiscard]] std::set<std::string> versions() const {
    std::set<std::string> found;
    for (const std::string& line : lines_of(run("levelsmith query --format jsonl").out)) {
      found.insert(nlohmann::json::parse(line)["rating_version"].get<std::string>());
    }
    return found;
  }

  TempFolder folder;
};

TEST_F(OneScale, AddingGoesOnWithTheFormulaOfTheDatabase) {
  for (const char* script :
       {"levelsmith generate --game laser-maze --count 2 --seed 7", "echo S...G | levelsmith import",
        "echo S....G | levelsmith import --db new.db && levelsmith merge new.db"}) {
    EXPECT_THAT(run(script).err, HasSubstr("rerate")) << script;
    EXPECT_THAT(versions(), ElementsAre("1")) << script;
  }
  EXPECT_THAT(run("levelsmith rerate && echo S.....G | levelsmith import").err, Not(HasSubstr("rerate")));
  EXPECT_THAT(versions(), ElementsAre("2"));
}

TEST_F(OneScale, NewWeightsNeedNoSearch) {
  folder.write("model.json",
               R"({"formula": "2", "weights": {"laser-maze": {"length": 1, "false-leads": 2}}})");
  const std::string listing = " >/dev/null && levelsmith query --format csv";
  const std::string built_in = run("levelsmith rerate" + listing).out;
  const std::string unsearched = run("levelsmith rerate --model model.json --max-states 1" + listing).out;
  EXPECT_NE(unsearched, built_in);
  EXPECT_EQ(unsearched, run("levelsmith rerate --all --model model.json" + listing).out);
}

}  // namespace
}  // namespace levelsmith::test
