#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "formats/save/change.hpp"
#include "games/puzzlescript/formats/formats.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

class ScriptFormat final : public FileFormat {
 public:
  explicit ScriptFormat(const ScriptGame& game)
      : FileFormat({"puzzlescript",
                    "a PuzzleScript game",
                    {},
                    {"name", "author", "notes", "requires", "par", "solution"}}),
        game_(game),
        script_(game.script()) {}

  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override {
    if (level.game != &game_) return "it is a level of another game";
    if (level.board.tiles.find(ground_in_play) != std::string::npos) return "it is a position in play";
    const std::vector<std::u32string> rows = rows_of(level.board);
    if (rows.empty()) return "the legend has no characters";
    const Position spelt = lay_out(script_, rows);
    const Position meant = game_.cast().position_of(level.board);
    for (int index = 0; index < level.board.size.area(); ++index) {
      const Cell cell = level.board.size.cell(index);
      const std::vector<int> objects = objects_at(script_, meant, meant.cell(cell.col, cell.row));
      if (objects == objects_at(script_, spelt, spelt.cell(cell.col, cell.row))) continue;
      std::vector<std::string_view> names;
      names.reserve(objects.size());
      for (const int object : objects) names.emplace_back(script_.objects[object].spelling);
      return fmt::format("the legend has no character for {}, at {}", fmt::join(names, " and "),
                         describe(cell));
    }
    for (const std::u32string& row : rows) {
      if (row.starts_with(U"message") || row.find_first_not_of('=') == std::u32string::npos) {
        return fmt::format("the row {} would not be taken for one", in_quotes(to_utf8(row)));
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string opening(const Collection& /*collection*/) const override {
    return script_.source.substr(0, script_.levels_offset);
  }

  /// One of the file's own levels keeps the messages that lead up to it.
  [[nodiscard]] std::string write(const Level& level, std::size_t /*index*/) const override {
    std::string text;
    const std::vector<std::u32string> rows = rows_of(level.board);
    for (std::size_t own = 0; own < script_.levels.size(); ++own) {
      if (script_.levels[own].rows.size() != rows.size() || game_.level(own) != level.board) continue;
      for (const std::string& message : script_.levels[own].messages) text += "message " + message + "\n\n";
      break;
    }
    return text + lines_of(rows) + '\n';
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    require_room(change, entry);
    const std::vector<Span>& places = entry.layout->rows;
    const std::vector<std::u32string> old_rows = rows_of(entry.level.board);
    const std::vector<std::u32string> rows = rows_of(change.level.board);
    for (std::size_t row = 0; row < places.size(); ++row) {
      if (row >= rows.size()) {
        remove_row(places[row], text);
      } else {
        text.replace(places[row], respelt(text[places[row]], old_rows[row], rows[row]));
      }
    }
    // Before any comment that the last row's line opens.
    for (std::size_t row = places.size(); row < rows.size(); ++row) {
      text.insert(places.back().end,
                  fmt::format("\n{}{}", text.indent_at(places.back().begin), to_utf8(rows[row])));
    }
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    if (last == nullptr) throw InputError("it holds no game to add a level to");
    require_room(change.without("game").without("author"), *last);
    text.add_paragraph(lines_of(rows_of(change.level.board)));
  }

 private:
  void require_room(const Change& change, const Entry& entry) const {
    if (entry.layout->rows.empty()) throw InputError("an exported page is only read");
    if (!change.keys.empty())
      throw InputError(fmt::format("{} has no place for a level's {}", about.noun, change.keys.front().name));
    if (const auto reason = obstacle(change.level)) throw InputError(*reason);
  }

  [[nodiscard]] std::vector<std::u32string> rows_of(const Board& board) const {
    if (game_.cast().symbols().empty()) return {};
    std::vector<std::u32string> rows(board.size.rows);
    int index = 0;
    for (const Symbol* symbol : game_.cast().spell(board, false))
      rows[index++ / board.size.cols] += symbol->written;
    return rows;
  }

  static std::string lines_of(const std::vector<std::u32string>& rows) {
    std::string text;
    for (const std::u32string& row : rows) text += to_utf8(row) + '\n';
    return text;
  }

  /// A cell that stays keeps its letter case, and its choice among characters that mean the same.
  static std::string respelt(std::string_view typed, std::u32string_view before, std::u32string_view after) {
    std::string text;
    for (std::size_t column = 0; column < after.size(); ++column) {
      const std::string_view old = typed.empty() ? "" : take_character(typed).bytes;
      const bool stays = !old.empty() && column < before.size() && before[column] == after[column];
      text += stays ? std::string(old) : to_utf8(after.substr(column, 1));
    }
    return text;
  }

  /// A comment beside it stays.
  static void remove_row(Span row, TextEdit& text) {
    if (trimmed(text[text.line_at(row.begin)]) == text[row]) {
      text.remove_lines(row);
    } else {
      text.replace(row, "");
    }
  }

  const ScriptGame& game_;
  const Script& script_;
};

}  // namespace

std::unique_ptr<FileFormat> make_format(const ScriptGame& game) {
  return std::make_unique<ScriptFormat>(game);
}

}  // namespace levelsmith::puzzlescript
