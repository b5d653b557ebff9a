// The files of fixtures/faults, each of which stands for a way to misread other programs' files.
#include "formats/reading.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string output_for(std::vector<std::string> arguments) {
  const ProgramResult result =
      run_levelsmith(std::move(arguments), {.folder = source_path("tests/fixtures/faults")});
  return result.out + (result.exit_code != 0 ? result.err : "");
}

/// Each level's name, author, notes and solution.
std::vector<std::string> details_in(const std::string& text) {
  std::vector<std::string> details;
  for (const Entry& entry : read_entries(text)) {
    const Level& level = entry.level;
    details.push_back(fmt::format("{}|{}|{}|{}", level.name, level.author, level.notes,
                                  entry.playable ? value_of(level, "solution") : "error"));
  }
  return details;
}

std::vector<std::string> details_of(const std::string& fixture) {
  return details_in(read_file(source_path("tests/fixtures/faults/" + fixture)));
}

TEST(Faults, TheTextOfACollectionGoesToItsOwner) {
  EXPECT_THAT(details_of("header.txt"), ElementsAre("1|||"));
  EXPECT_THAT(details_of("lower-keys.sok"), ElementsAre("One|Ann||", "Two|Bo||"));
  EXPECT_THAT(details_of("notes.sok"),
              ElementsAre("One||This one is for my daughter.\nShe liked it.|", "|||"));
  EXPECT_THAT(details_of("gamekey.sok"), ElementsAre("One|Ann||", "Two|Ann||"));
  EXPECT_THAT(details_of("untitled-solution.sok"), ElementsAre("|||rR"));
  EXPECT_THAT(details_of("blank-before-moves.sok"), ElementsAre("One|||rRR"));
  EXPECT_THAT(details_of("windows-1252.slc"), ElementsAre("Café|François “M”||"));
}

TEST(Faults, MovesAreASolutionOrATitleByWhatTheyDo) {
  const std::string board = "######\n#@ $.#\n######\n";
  EXPECT_THAT(details_in(board + "\nrR\n\n" + board + "\nDull\n\n" + board),
              ElementsAre("|||rR", "|||", "Dull|||"));
  EXPECT_THAT(details_in(board + "\nSaved\nrl*r\n\nMine\nrR\nAuthor: Bo\n"), ElementsAre("|||rR"));
}

TEST(Faults, ATitleMayBeALink) {
  const std::string board = "#####\n#@$.#\n#####\n";
  const std::string written = run_levelsmith({"convert", "--to", "xsb"},
                                             {.input = "name: " + bridge_link + '\n' + board + '\n' + board})
                                  .out;
  EXPECT_EQ(written, board + "\nTitle: " + bridge_link + "\nAuthor:\n\n" + board + '\n');
  EXPECT_THAT(details_in(written), ElementsAre(bridge_link + "|||", "|||"));
}

TEST(Faults, AConversionKeepsWhatItsFormatCanHold) {
  EXPECT_THAT(output_for({"convert", "two-solutions.sok", "--to", "xsb", "--strict"}),
              testing::EndsWith("\nSolution\nrlrR\n\nSolution\nrR\n\n"));
  EXPECT_THAT(output_for({"convert", "two-solutions.sok", "--to", "level", "--strict"}),
              HasSubstr("further solutions"));
  EXPECT_THAT(output_for({"convert", "two-solutions.sok", "--to", "xsb", "--no-solution"}),
              testing::EndsWith("######\n\n"));
  EXPECT_THAT(output_for({"convert", "round-trip.sok", "--to", "xsb"}), HasSubstr("\nRurrdL\n"));
  EXPECT_THAT(output_for({"convert", "title.slc", "--to", "slc", "--strict"}),
              AllOf(HasSubstr("<Title>Yard</Title>"), HasSubstr("<Description>Free to share.</Description>"),
                    HasSubstr(R"(<LevelCollection Copyright="Ann">)")));
  EXPECT_THAT(output_for({"convert", "title.slc", "--to", "xsb"}),
              testing::StartsWith("Collection: Yard\nComment:\nFree to share.\n"));
}

TEST(Faults, AMapIsReadAsTiledShowsIt) {
  for (const char* map : {"align.tmx", "offset.tmx", "template.tmx"})
    EXPECT_THAT(output_for({"solve", map}), HasSubstr(": 2 moves"));
  for (const char* map : {"hidden.tmx", "artclass.tmx", "external-renamed.tmx"})
    EXPECT_THAT(output_for({"solve", map}), HasSubstr(": 3 moves"));
}

TEST(Faults, AMapAwayFromItsFilesNamesThem) {
  EXPECT_THAT(first_message(read_file(source_path("tests/fixtures/faults/template.tmx"))),
              HasSubstr("box.tx"));
  EXPECT_THAT(first_message(read_file(source_path("tests/fixtures/faults/external-renamed.tmx"))),
              HasSubstr("tiles.tsx"));
}

TEST(Faults, ALayerMayBeInBase64) {
  const std::string map = read_file(source_path("tests/fixtures/faults/offset.tmx"));
  const std::size_t data = map.find("<data");
  const auto with = [&](const std::string& compression, const std::string& text) {
    return fmt::format(R"({}<data encoding="base64" compression="{}">{}{})", map.substr(0, data), compression,
                       text, map.substr(map.find("</data>")));
  };
  EXPECT_EQ(board_in(with("",
                          "AgAAAAIAAAACAAAAAgAAAAIAAAACAAAAAgAAAAEAAAABAAAAAQAAAAEAAAACAAAA"
                          "AgAAAAEAAAABAAAAAQAAAAMAAAACAAAAAgAAAAIAAAACAAAAAgAAAAIAAAACAAAA")),
            board_in(map));
  EXPECT_EQ(board_in(with("zlib", "eJxjYmBgYMKBGdEwNnFmPPpBGAAIcAAr")), board_in(map));
  EXPECT_EQ(board_in(with("gzip", "H4sIAAAAAAACA2NiYGBgwoEZ0TA2cWY8+kEYACpRc0NgAAAA")), board_in(map));
}

}  // namespace
}  // namespace levelsmith::test
