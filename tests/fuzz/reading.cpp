#include "fuzz/reading.hpp"

#include <cstdlib>
#include <iostream>
#include <string>
#include <tuple>

#include "engine/core/error.hpp"
#include "engine/game/inspector.hpp"
#include "formats/save/edited_file.hpp"
#include "formats/write/conversion.hpp"
#include "formats/write/diagnostic_text.hpp"
#include "formats/write/level_file.hpp"
#include "support/games.hpp"

namespace levelsmith::test {

namespace {

void require(bool holds, std::string_view what, std::string_view text) {
  if (holds) return;
  std::cerr << what << ":\n" << text << '\n';
  std::abort();
}

auto contents(const Level& level) {
  return std::tie(level.game, level.board, level.name, level.author, level.notes, level.text,
                  level.required_tags, level.par, level.given_solution);
}

void check_writers(const Level& level) {
  const std::string text = level_text(level);
  const std::vector<Entry> twice = read_entries(text + '\n' + text);
  require(twice.size() == 2 && contents(twice[0].level) == contents(level) &&
              contents(twice[1].level) == contents(level),
          "the level file differs", text);
  require(has_blank_tile(*level.game) ||
              parse_level(board_text(*level.game, level.board), level.game).board == level.board,
          "the board differs", text);
  for (const FileFormat* format : written_formats(all_games())) {
    if (format->obstacle(level)) continue;
    const std::string written = format->opening({}) + format->write(level, 0) + format->closing();
    require(parse_level(written).board == format->as_written(level).board, format->about.noun, text);
  }
}

void check_entry(const Entry& entry) {
  require(entry.playable || has_errors(entry.diagnostics), "refused without a reason", entry.level.source);
  for (const Diagnostic& diagnostic : entry.diagnostics) {
    const std::string text = diagnostic_text(entry.origin.file, diagnostic);
    require(diagnostic.line > 0 && diagnostic.column > 0, "a finding has no place", text);
    require(text.find('\x1b') == std::string::npos, "an escape reaches the terminal", text);
  }
  if (!entry.playable) return;
  static_cast<void>(entry.level.game->inspector().why_unsolvable(entry.level.board));
  check_writers(entry.level);
}

/// A save may be refused, but nothing else may go wrong in it.
void check_saves(const std::string& text) {
  const EditedFile file("<text>", text, shared_catalog());
  if (file.levels().empty() || !file.levels().front().playable) return;
  Level level = file.levels().front().level;
  level.name = "Saved";
  level.par = 7;
  level.given_solution.reset();
  level.board.tiles.front() = level.game->about().wall_tile();
  for (const std::size_t index : {std::size_t{0}, file.levels().size()}) {
    try {
      const EditedFile saved("<text>", file.with_level(index, level), shared_catalog());
      require(saved.levels().at(index).level.board == level.board, "the saved board differs", text);
    } catch (const InputError& refusal) {
      require(std::string_view(refusal.what()).find("left as it was") != std::string_view::npos,
              "a refusal says nothing", text);
    }
  }
}

}  // namespace

int fuzz_reading(std::string_view prefix, const std::uint8_t* data, std::size_t size) {
  const std::string text = std::string(prefix).append(reinterpret_cast<const char*>(data), size);
  LevelReader in_sips(
      [source = bytes_of(text)](std::span<char> buffer) {
        return source(buffer.first(1 + (buffer.size() - 1) % 61));
      },
      "<text>", shared_catalog());
  static_cast<void>(in_sips.is_plainly_not_levels());
  for (const Entry& entry : read_entries(text)) {
    check_entry(entry);
    const auto again = in_sips.next();
    require(again && contents(again->level) == contents(entry.level), "small reads differ", text);
  }
  check_saves(text);
  return 0;
}

}  // namespace levelsmith::test
