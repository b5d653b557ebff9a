// An option that its record forgot would be lost by a saved pack or a resumed run.
#include <gmock/gmock.h>

#include "options/record.hpp"
#include "options/run_options.hpp"
#include "output/arranging/choice.hpp"
#include "support/games.hpp"

namespace levelsmith::options {
namespace {

/// Gives each option a value that is not its default.
void set_every_option(Usage& usage) {
  const std::map<std::string, std::string> samples{{"RANGE", "2..7"},    {"NAME=RANGE,...", "crate=2"},
                                                   {"ROWSxCOLS", "5x6"}, {"N", "12"},
                                                   {"X", "0.25"},        {"TIME", "1h"},
                                                   {"BYTES", "1G"},      {"I/N", "2/3"}};
  for (const Option& option : usage.options()) {
    const auto sample = samples.find(option.hint.placeholder);
    const std::string other = option.hint.choices.empty() ? "true" : option.hint.choices.back();
    usage.set(option.name, sample != samples.end() ? sample->second : other);
  }
}

TEST(OptionRecords, HoldEveryOptionOfAChoice) {
  Usage usage;
  Choice choice;
  add_choice_options(usage, choice, shared_catalog());
  set_every_option(usage);
  EXPECT_EQ(choice_record(choice).size(), usage.options().size());
  EXPECT_EQ(choice_from(choice_record(choice), shared_catalog()), choice);
  EXPECT_EQ(choice_record({}), Json::object());
}

TEST(OptionRecords, HoldEveryOptionOfARun) {
  std::array<Usage, 2> usages;
  std::array<RunOptions, 2> runs;
  for (const int i : {0, 1}) add_run_options(usages[i], runs[i], shared_catalog());
  set_every_option(usages[0]);
  const Json record = run_options_record(runs[0]);
  EXPECT_EQ(record.size(), usages[0].options().size());
  set_fields(usages[1], record);
  EXPECT_EQ(run_options_record(runs[1]), record);
}

}  // namespace
}  // namespace levelsmith::options
