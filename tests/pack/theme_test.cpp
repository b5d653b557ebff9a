// A recipe's theme, from its files to the page. What the page makes of it is tested in tests/web.
#include "output/arranging/arrangement.hpp"
#include "pack/designer.hpp"

namespace levelsmith::test {
namespace {

using testing::HasSubstr;

class ThemeTest : public DesignerTest {
 protected:
  ThemeTest() {
    EXPECT_EQ(shell("mkdir art").exit_code, 0);
    folder.write("art/Wall.svg", "<svg viewBox='0 0 2 3'/>");
    folder.write("tick.ogg", "OggS");
    write_theme("pictures = 'art'\nending = ['So', 'long']\nunlock = 2\n[sounds]\nmove = 'tick.ogg'\n");
  }

  void write_theme(const std::string& theme) const {
    folder.write("game.toml", "game = 'laser-maze'\ncount = 2\n" + theme +
                                  "\n[[world]]\ntitle = 'A'\n[[world]]\ntitle = 'B'\nintro = 'Onward'\n");
  }

  [[nodiscard]] nlohmann::json page(const std::string& arguments) const {
    const std::string html = run("pack --format html " + arguments);
    const std::size_t start = html.find(R"({"title")");
    return nlohmann::json::parse(html.substr(start, html.find("</script>", start) - start));
  }
};

TEST_F(ThemeTest, ItLastsThroughEditsCopiesAndARebuildFromTheLock) {
  const nlohmann::json theme = page("--recipe game.toml")["theme"];
  EXPECT_EQ(theme["ending"], "So\nlong");
  EXPECT_EQ(theme["sounds"]["move"], "data:audio/ogg;base64,T2dnUw==");
  EXPECT_THAT(theme["pictures"]["wall"].get<std::string>(),
              testing::StartsWith("data:image/svg+xml;base64,"));
  const nlohmann::json moved = page("--from game --move 1=4");
  EXPECT_EQ(moved["theme"], theme);
  EXPECT_EQ(moved["levels"][2]["intro"], "Onward");
  EXPECT_EQ(page("--from game --name copy")["theme"], theme);
  EXPECT_EQ(page("--recipe game.toml --db empty.db")["theme"], theme);
  EXPECT_EQ(page("--from game --unlock 0")["theme"]["unlock"], 0);
  write_theme("hints = false");
  const nlohmann::json bare = page("--recipe game.toml");
  EXPECT_TRUE(bare["theme"]["pictures"].empty());
  EXPECT_TRUE(bare["levels"][0]["solution"].is_null());
}

TEST(WorldIntroTest, ItFollowsAWorldThatIsRenamedByHand) {
  Arrangement pack;
  for (const char* world : {"A", "B"}) {
    PackPlace& place = pack.places.emplace_back(PackPlace{.world = world, .origin = world});
    place.rated.rating.answer.status = Status::solved;
    place.rated.rating.difficulty = 1;
  }
  pack.theme.world_intros = {{"A", "First"}, {"B", "Second"}};
  edit_pack(pack, edits::NameWorld{1, "Beyond"});
  EXPECT_THAT(shipped_pack(pack, "game").theme.world_intros,
              testing::IsSupersetOf({testing::Pair("A", "First"), testing::Pair("Beyond", "Second")}));
}

TEST_F(ThemeTest, NoOutputReplacesAPictureOrASound) {
  run("pack --recipe game.toml");
  for (const std::string source : {"--recipe game.toml", "--from game"}) {
    for (const std::string file : {"art/Wall.svg", "tick.ogg"}) {
      const std::string before = shell("cat " + file).out;
      EXPECT_EQ(shell(fmt::format("levelsmith pack {} --format html --out {}", source, file)).exit_code, 2);
      EXPECT_EQ(shell("cat " + file).out, before);
    }
  }
}

TEST_F(ThemeTest, AMistakeIsNamedByItsLine) {
  folder.write("cut.png", "\x89PNG\r\n");
  folder.write("sizeless.svg", "<svg/>");
  folder.write("art/wall.gif", "GIF89a");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"[colours]\npage = 'red; x'", ":4: page: expected a colour"},
      {"[colors]\nacent = '#fff'", ":4: acent: the page has no such colour; did you mean accent?"},
      {"[pictures]\nbox = 'cut.png'", ":4: box: the page has no such picture"},
      {"[pictures]\nwall = 'gone.png'", ":4: wall: cannot read gone.png"},
      {"[pictures]\nwall = 'cut.png'", ":4: wall: cut.png: its PNG is cut short"},
      {"[pictures]\nwall = 'sizeless.svg'", ":4: wall: sizeless.svg: its SVG needs a viewBox"},
      {"[pictures]\nwall = 'game.toml'", ":4: wall: game.toml: it is no PNG"},
      {"[sounds]\nwin = 'cut.png'", ":4: win: cut.png: it is no WAV"},
      {"pictures = 'art'", ":3: pictures: both art/Wall.svg and art/wall.gif are the picture 'wall'"},
      {"pictures = 'nowhere'", ":3: pictures: cannot list nowhere"},
      {"[words]\n'' = 'x'", ":4: : expected the word"},
      {"unlock = -1", ":3: unlock: expected how many"},
      {"[[world]]\nending = 'x'", ":4: ending is for the whole page"}};
  for (const auto& [theme, cause] : mistakes) {
    write_theme(theme);
    const ProgramResult result = shell("levelsmith pack --recipe game.toml");
    EXPECT_EQ(result.exit_code, 2) << theme;
    EXPECT_THAT(result.err, HasSubstr("game.toml" + cause));
  }
}

}  // namespace
}  // namespace levelsmith::test
