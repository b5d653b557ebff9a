#include <algorithm>

#include "engine/core/text.hpp"
#include "games/puzzlescript/formats/formats.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

class ScriptFormat final : public FileFormat {
 public:
  explicit ScriptFormat(const ScriptGame* game)
      : FileFormat({.name = "puzzlescript", .noun = "a PuzzleScript game", .holds_rules = true}),
        game_(game) {}

  bool opens(Input& input) const override {
    if (game_ != nullptr || input.lines.offset() > 0) return false;
    // Most files can be ruled out by their start. A page has its game at the end.
    const std::string sample = lower_case(input.lines.ahead(sample_bytes));
    const auto has = [&](std::string_view word) { return sample.find(word) != std::string::npos; };
    return (has("objects") || has("collisionlayers") || has("<script")) &&
           looks_like_script(input.lines.ahead(max_source_bytes - 1));
  }

  EntrySource reader(Input& input) const override { return read_script(input); }

  [[nodiscard]] char tile_of(char32_t typed) const override {
    if (game_ == nullptr) return 0;
    const std::vector<Symbol>& symbols = game_->cast().symbols();
    const auto symbol = std::ranges::find(symbols, to_lower(typed), &Symbol::written);
    return symbol != symbols.end() ? symbol->character : '\0';
  }

  void rewrite(const Entry& entry, const Change& change, TextEdit& text) const override {
    rewrite_in_script(entry, change, text);
  }

  void append(const Entry* last, const Change& change, TextEdit& text) const override {
    if (last == nullptr) throw InputError("it holds no game to add a level to");
    append_to_script(*last, change, text);
  }

  /// A cell may list its background or leave it to be filled in.
  [[nodiscard]] bool is_same_board(const Level& read, const Level& saved) const override {
    return script_game_of(read) != nullptr && script_game_of(saved) != nullptr &&
           script_game_of(read)->cast().position_of(read.board) ==
               script_game_of(saved)->cast().position_of(saved.board);
  }

  [[nodiscard]] std::optional<std::string> obstacle(const Level& level) const override {
    return script_obstacle(level);
  }

  [[nodiscard]] std::string write_all(std::span<const Level> levels,
                                      const Collection& /*collection*/) const override {
    return script_with(levels);
  }

 private:
  const ScriptGame* game_;
};

}  // namespace

const FileFormat& source_format() {
  static const ScriptFormat format(nullptr);
  return format;
}

std::unique_ptr<FileFormat> make_format(const ScriptGame& game) {
  return std::make_unique<ScriptFormat>(&game);
}

}  // namespace levelsmith::puzzlescript
