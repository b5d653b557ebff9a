#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/file_format.hpp"
#include "formats/read/draft.hpp"
#include "formats/save/change.hpp"
#include "games/puzzlescript/formats/source_format.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {

/// The `source_format`, as one game lists it.
std::unique_ptr<FileFormat> make_format(const ScriptGame& game);

// reader.cpp

/// A level's keys stand in comments straight above its rows: `(levelsmith par: 12)`.
inline constexpr std::string_view key_comment = "(levelsmith ";

/// The lines of those comments, as bytes of the source.
std::vector<Span> key_comments_of(const Script& script, std::size_t level);
/// Takes all the text, adds its game to the catalog, and gives its levels; or else the mistake in it.
EntrySource read_script(Input& input);

// writer.cpp

/// Why no file of the game can hold the level, if none can.
std::optional<std::string> script_obstacle(const Level& level);
void rewrite_in_script(const Entry& entry, const Change& change, TextEdit& text);
void append_to_script(const Entry& last, const Change& change, TextEdit& text);
/// The game of the first level, with these levels in place of its own.
std::string script_with(std::span<const Level> levels);

/// Null for a level of any other kind of game.
inline const ScriptGame* script_game_of(const Level& level) {
  return dynamic_cast<const ScriptGame*>(level.game);
}

}  // namespace levelsmith::puzzlescript
