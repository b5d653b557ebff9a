// Random edits to the files of fixtures/editable, in which each `KEEP-n` marks a comment or a foreign field.
#include <algorithm>
#include <array>

#include "engine/core/random.hpp"
#include "engine/game/inspector.hpp"
#include "formats/reading.hpp"
#include "formats/save/edited_file.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace levelsmith::test {
namespace {

std::vector<Level> levels_of_file(const std::string& text, const std::string& name, Catalog& catalog) {
  std::vector<Level> levels;
  LevelReader reader(bytes_of(text), name, catalog);
  while (auto entry = reader.next()) {
    EXPECT_TRUE(entry->playable) << text;
    levels.push_back(std::move(entry->level));
  }
  return levels;
}

std::vector<std::string> texts_of(const std::vector<Level>& levels) {
  std::vector<std::string> texts;
  texts.reserve(levels.size());
  for (const Level& level : levels) texts.push_back(level.game != nullptr ? level_text(level) : "");
  return texts;
}

std::vector<std::string> marks_in(const std::string& text) {
  std::vector<std::string> marks;
  for (std::size_t at = text.find("KEEP-"); at != std::string::npos; at = text.find("KEEP-", at + 1))
    marks.push_back(text.substr(at, 6));
  std::ranges::sort(marks);
  return marks;
}

/// A cell changes or two swap, or a row or a column comes or goes at any side.
BoardText with_stroke(BoardText drawn, const Game& game, Random& random) {
  const std::string tiles{game.about().empty_tile(), '#'};
  std::vector<std::string> rows;
  rows.reserve(drawn.size.rows);
  for (int row = 0; row < drawn.size.rows; ++row) rows.emplace_back(drawn.row(row));
  const int kind = random.below(7);
  const bool is_first = random.chance(0.5);
  if (kind < 2) random.pick(random.pick(rows)) = random.pick(tiles);
  if (kind == 2) std::swap(random.pick(random.pick(rows)), random.pick(random.pick(rows)));
  if (kind == 3)
    rows.insert(is_first ? rows.begin() : rows.end(), std::string(drawn.size.cols, random.pick(tiles)));
  if (kind == 4 && rows.size() > 1) rows.erase(is_first ? rows.begin() : rows.end() - 1);
  const char added = random.pick(tiles);
  drawn.cells.clear();
  for (std::string& row : rows) {
    if (kind == 5) row.insert(is_first ? row.begin() : row.end(), added);
    if (kind == 6 && row.size() > 2) row.erase(is_first ? row.begin() : row.end() - 1);
    drawn.cells += row;
  }
  drawn.size = {static_cast<int>(rows.size()), static_cast<int>(rows.front().size())};
  return drawn;
}

void redraw(Level& level, Random& random) {
  const Game& game = *level.game;
  for (;;) {
    Flaws flaws;
    const Board board =
        game.notation().read(with_stroke(game.notation().write(level.board), game, random), flaws);
    if (has_fatal(flaws) || has_fatal(game.inspector().inspect(board))) continue;
    level.board = board;
    return;
  }
}

void edit_details(Level& level, Random& random) {
  const std::vector<std::string> texts{"",      "",     "New", "Dull",   "12",       "A <b> & \"c\", d; é 蛇",
                                       "#@$.#", "=1+1", "S.G", "par: 2", bridge_link};
  const int kind = random.below(6);
  if (kind == 0) level.name = random.pick(texts);
  if (kind == 1) level.author = random.pick(texts);
  if (kind == 2)
    (random.chance(0.5) ? level.notes : level.text) =
        random.chance(0.5) ? random.pick(texts) : "One\n" + random.pick(texts) + "\nComment-End:";
  if (kind == 3) level.par = random.chance(0.3) ? std::nullopt : std::optional(random.between(1, 99));
  if (kind == 4) level.required_tags.assign(random.below(3), "needs-fall");
  if (kind != 5) return;
  constexpr std::array lengths{0, 1, 3, 90};
  const int actor = level.game->inspector().actors(level.board).front().id;
  Moves moves;
  for (int left = random.pick(lengths); left > 0; --left)
    moves.emplace_back(actor, random.pick(all_directions));
  level.given_solution = moves.empty() ? std::nullopt : std::optional(moves);
}

/// Changes a level, or a copy of one at the end, as far as the file's format has room. Returns its place.
std::size_t edit_one(std::vector<Level>& levels, const std::string& file, Random& random) {
  std::size_t index = random.below(static_cast<int>(levels.size()));
  if (!file.starts_with("map") && random.chance(0.15)) {
    Level copy = levels[index];
    copy.name.clear();
    index = levels.size();
    levels.push_back(std::move(copy));
  }
  const bool has_details = file != "contest.in";
  if (!has_details || random.chance(0.5)) redraw(levels[index], random);
  for (int left = has_details ? random.below(3) : 0; left > 0; --left) edit_details(levels[index], random);
  return index;
}

/// The lines that differ must lie together, between the starts of the levels on either side.
void expect_one_place_changed(const std::string& before, const std::string& after, std::size_t index) {
  const std::vector<Entry> entries = read_entries(before);
  const auto line_of = [&](std::size_t place) { return entries.at(place).origin.start.line; };
  const auto first = std::ranges::mismatch(before, after).in1;
  const auto last =
      std::mismatch(before.rbegin(), std::make_reverse_iterator(first), after.rbegin(), after.rend())
          .first.base();
  if (index > 0 && first != before.end()) {
    EXPECT_GE(1 + std::count(before.begin(), first, '\n'), line_of(index - 1));
  }
  if (index + 1 < entries.size() && first != before.end()) {
    EXPECT_LE(1 + std::count(before.begin(), last, '\n'), line_of(index + 1) + 1);
  }
}

class Saving : public testing::TestWithParam<std::string> {};

TEST_P(Saving, TheLevelReadsBackAsEditedAndAllElseAsItWas) {
  const std::string& name = GetParam();
  const std::string original = read_file(source_path("tests/fixtures/editable/" + name));
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Catalog catalog = built_in_games();
    std::string text = original;
    for (int step = 0; step < 6; ++step) {
      const std::vector<Level> before = levels_of_file(text, name, catalog);
      std::vector<Level> levels = before;
      const std::size_t index = edit_one(levels, name, random);
      const bool is_new = index == before.size();
      Level& level = levels[index];
      SCOPED_TRACE(fmt::format("seed {}, step {}: level {} of\n{}\nbecomes\n{}", seed, step, index, text,
                               level_text(level)));

      std::string saved;
      ASSERT_NO_THROW(saved = EditedFile(name, text, catalog).with_level(index, level));
      const std::vector<Level> after = levels_of_file(saved, name, catalog);
      ASSERT_EQ(after.size(), levels.size()) << saved;
      // A new level takes the header's author, and a replay passes over the moves that are blocked.
      if (is_new && level.author.empty() && (name == "below.xsb" || name == "set.slc"))
        level.author = after[index].author;
      if (!is_new && name == "links.md" && level.given_solution == before[index].given_solution)
        level.given_solution = after[index].given_solution;
      ASSERT_EQ(texts_of(after), texts_of(levels)) << saved;
      if (!is_new) {
        ASSERT_EQ(marks_in(saved), marks_in(text)) << saved;
        if (name != "table.csv" && name != "set.slc") expect_one_place_changed(text, saved, index);
      }
      ASSERT_EQ(saved.find("\r\n") == std::string::npos, original.find("\r\n") == std::string::npos);
      text = saved;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EveryFormat, Saving,
                         testing::Values("typed.level", "grid.csv", "spaced.txt", "contest.in", "below.xsb",
                                         "above.sok", "titled.txt", "set.slc", "records.jsonl", "pack.json",
                                         "table.csv", "links.md", "map.tmj", "map.tmx", "game.txt"),
                         [](const auto& file) { return replaced(file.param, ".", "_"); });

}  // namespace
}  // namespace levelsmith::test
