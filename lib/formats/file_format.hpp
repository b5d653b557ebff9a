#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/game/entry.hpp"
#include "formats/read/syntax.hpp"

namespace levelsmith {

struct Draft;
struct Input;
struct Line;

/// A way to keep levels as text. A game lists its own in `Game::formats`. A format that is only read, or only
/// written, leaves the other half as it is.
class FileFormat {
 public:
  /// What is needed to write it.
  struct About {
    /// As in `convert --to`. Empty for a format that is only read.
    std::string_view name;
    /// With its article: "a contest file".
    std::string_view noun;
    std::vector<std::string_view> extensions;
    /// The keys of a level file that it has no place for.
    std::vector<std::string_view> lacks;
  };

  explicit FileFormat(About facts = {}) : about(std::move(facts)) {}
  virtual ~FileFormat() = default;

  /// `link` or `directive` for a trimmed line that is plainly this format's, and so ends the board above it.
  [[nodiscard]] virtual LineKind kind_of(std::string_view /*text*/) const { return LineKind::other; }
  /// Is offered each line above a board, just taken from the input; `draft` has those before it. Returns the
  /// levels that start there, which may be none yet, or nothing to have the input rewound and the line read
  /// as usual.
  virtual std::optional<std::vector<Entry>> read(const Line& /*line*/, Draft& /*draft*/,
                                                 Input& /*input*/) const {
    return std::nullopt;
  }

  /// Why the format cannot hold the puzzle, if it cannot. What follows takes only levels that it can.
  [[nodiscard]] virtual std::optional<std::string> obstacle(const Level& /*level*/) const {
    return std::nullopt;
  }
  /// With the game and the board that it has when it is read back.
  [[nodiscard]] virtual Level as_written(Level level) const { return level; }
  /// Whole lines. A file is the opening, its levels with their `index` from 0, and the closing.
  [[nodiscard]] virtual std::string write(const Level& /*level*/, std::size_t /*index*/) const { return {}; }
  [[nodiscard]] virtual std::string opening(std::string_view /*title*/) const { return {}; }
  [[nodiscard]] virtual std::string closing() const { return {}; }

  About about;
};

}  // namespace levelsmith
