#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/board_spec.hpp"
#include "engine/game/catalog.hpp"
#include "engine/game/entry.hpp"

namespace levelsmith {

/// Fills some of the buffer and says how much; 0 at the end. It may throw `InputError`.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The text has to outlast the source.
ByteSource bytes_of(std::string_view text);

/// Whether entries get their `TextLayout`, which only a save needs.
enum class Layouts : bool { dropped, kept };

/// Reads the levels of one file, in any format of docs/formats.md, holding only one at a time.
class LevelReader {
 public:
  /// `file` names the input in sources and diagnostics. `game` overrides what the text says, unless null.
  LevelReader(ByteSource source, std::string file, Catalog& catalog, const Game* game = nullptr,
              Layouts layouts = Layouts::dropped);
  LevelReader(LevelReader&& other) noexcept;
  LevelReader& operator=(LevelReader&& other) noexcept;
  ~LevelReader();

  /// Judges by the start of the file, before the first `next`.
  bool is_plainly_not_levels();

  /// Bad input comes as an entry with errors, never as an exception; so does a file without any level.
  std::optional<Entry> next();
  /// After the end, reads what the source gives next as a further file, with the lines numbered on.
  void resume();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

/// All of a text in memory.
std::vector<Entry> read_entries(std::string_view text, Catalog& catalog, const Game* game = nullptr);

/// Throws `InputError` unless there is exactly one entry, and it is playable.
Level only_level(std::vector<Entry> entries);

/// Whether the text holds a level as a link, in the format of one of the games.
bool is_link(std::string_view text, Games games);

/// Reads a level file of one board, with `?` for each free cell. Throws `InputError`. `game` may be null.
BoardTemplate read_template(std::string_view text, const std::string& file, Catalog& catalog,
                            const Game* game);

}  // namespace levelsmith
