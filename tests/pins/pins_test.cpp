// Holds the program to what its releases printed. An expected file changes only with a deliberate correction.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/files.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

struct Pin {
  std::string name;
  std::string kind;
  std::string command;
};

void PrintTo(const Pin& pin, std::ostream* out) {
  *out << pin.command;
}

std::vector<std::string> pinned_lines(const std::string& file) {
  return lines_of(read_file(source_path("tests/pins/" + file)));
}

std::vector<Pin> all_pins() {
  std::vector<Pin> pins;
  for (const std::string& line : pinned_lines("commands.txt")) {
    Pin pin;
    std::istringstream words(line);
    std::getline(words >> pin.name >> pin.kind, pin.command);
    if (pin.name != "#") pins.push_back(pin);
  }
  return pins;
}

void collect_fields(const nlohmann::json& value, const std::string& path, std::set<std::string>& fields) {
  if (!value.is_structured()) return;
  for (const auto& [name, part] : value.items()) {
    collect_fields(part, value.is_array() ? path : *fields.insert((path + '/').append(name)).first, fields);
  }
}

class Pinned : public testing::TestWithParam<Pin> {};

TEST_P(Pinned, PrintsWhatItDid) {
  const Pin& pin = GetParam();
  const TempFolder folder;
  std::filesystem::copy(source_path("tests/pins/inputs"), folder.path());
  const ProgramResult result = run_shell(pin.command, {.folder = folder.path()});
  const std::vector<std::string> printed = lines_of(result.out);
  const std::vector<std::string> expected = pinned_lines("expected/" + pin.name + ".txt");
  ASSERT_FALSE(expected.empty());

  if (pin.kind == "fields") {
    std::set<std::string> fields;
    for (const std::string& line : printed) collect_fields(nlohmann::json::parse(line), "", fields);
    for (const std::string& field : expected) EXPECT_TRUE(fields.contains(field)) << field;
    return;
  }
  ASSERT_EQ(printed.size(), expected.size()) << result.err;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (pin.kind == "text") {
      ASSERT_EQ(printed[i], expected[i]) << "line " << i + 1;
      continue;
    }
    auto record = nlohmann::json::parse(printed[i]);
    if (record.contains("tags") && !pin.name.starts_with("seed") && !pin.name.starts_with("formula-2")) {
      // These are newer than the pins.
      std::erase_if(record["tags"].get_ref<nlohmann::json::array_t&>(),
                    [](const nlohmann::json& tag) { return tag.get<std::string>().ends_with("-as-tool"); });
    }
    const auto values = nlohmann::json::parse(expected[i]);
    for (const auto& [field, value] : values.items())
      ASSERT_EQ(record[field], value) << field << ", line " << i + 1;
  }
}

INSTANTIATE_TEST_SUITE_P(Release, Pinned, testing::ValuesIn(all_pins()), [](const auto& case_info) {
  std::string name = case_info.param.name;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Flags, NoneIsWithdrawn) {
  const std::vector<std::string> commands = pinned_lines("flags.txt");
  ASSERT_FALSE(commands.empty());
  for (const std::string& line : commands) {
    std::istringstream words(line);
    std::string command;
    words >> command;
    const std::string help = run_levelsmith({command, "--help"}).out;
    for (std::string flag; words >> flag;)
      EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + flag + "[ ,\n]")) << command;
  }
}

}  // namespace
}  // namespace levelsmith::test
