// The level file and the contest file, which share a reader.
#include <fmt/core.h>

#include "formats/read/draft.hpp"
#include "formats/save/level_lines.hpp"
#include "formats/write/contest_file.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith {
namespace {

struct LevelFormat final : FileFormat {
  LevelFormat() : FileFormat({"level", "a level file", {".txt", ".level"}}) {}

  EntrySource reader(Input& input) const override { return level_file_reader(input); }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    rewrite_keys(*entry.layout, change, text);
    if (change.redraws) rewrite_grid(entry, change.level, text);
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    if (last == nullptr || last->layout->separator == 0) return FileFormat::append(last, change, text);
    text.add_paragraph(key_lines(change) + spread_like(*last->layout, change.level, text));
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t index) const override {
    return (index > 0 ? "\n" : "") + level_text(level);
  }
};

/// We would read keys in it, but a contestant's program would not.
struct ContestFormat final : FileFormat {
  ContestFormat()
      : FileFormat({"contest",
                    "a contest file",
                    {".in"},
                    {"name", "author", "par", "solution", "text", "notes", "requires"}}) {}

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    refuse_new_keys(*entry.layout, change);
    refuse_extras(change.level);
    level_format().rewrite(entry, change, text);
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    refuse_new_keys({.format = this}, change.without("game"));
    refuse_extras(change.level);
    if (last == nullptr) return text.add_paragraph("1\n" + contest_case(change.level));
    text.replace(last->layout->heading, std::to_string(last->origin.case_number + 1));
    text.insert(text.all().size(), contest_case(change.level));
  }

  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override {
    return contest_obstacle(level);
  }

  [[nodiscard]] Level as_written(Level level) const override {
    level.board = level.game->notation().contest_board(level.board);
    level.game = &level.game->notation().contest_game();
    return level;
  }

  [[nodiscard]] std::string write(const Level& level, std::size_t /*index*/) const override {
    return contest_case(level);
  }

 private:
  static void refuse_extras(const Level& level) {
    const std::vector<Extra> extras = level.game->notation().write(level.board).extras;
    if (!extras.empty())
      throw InputError(
          fmt::format("a contest file's grid cannot show '{}: {}'", extras.back().key, extras.back().value));
  }
};

}  // namespace

const FileFormat& level_format() {
  static const LevelFormat format;
  return format;
}

const FileFormat& contest_format() {
  static const ContestFormat format;
  return format;
}

}  // namespace levelsmith
