#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "engine/core/range.hpp"
#include "engine/game/catalog.hpp"
#include "engine/game/level.hpp"
#include "engine/rating/rating.hpp"

namespace levelsmith {

struct FoundLevel {
  Level level;
  /// Only for a level that came from the database.
  std::optional<Rating> rating;
  /// What overrode its file, unless null.
  const Game* forced_game = nullptr;

  /// The level's name; or else the file and line that it was just read from; or else its id.
  [[nodiscard]] std::string title() const;
  /// The file that it was just read from; empty for stdin, a link or the database.
  [[nodiscard]] std::string file() const;
  /// Gives the level in its file the cells, par and solution of `changed`, and leaves the rest of the file as
  /// it is. Throws `InputError` if that cannot be done.
  void change_in_file(const Level& changed, Catalog& catalog) const;
};

/// Resolves arguments that name levels. Each is a file, a folder, `-` or a link if it can be; otherwise it is
/// the id, the start of the id, or the name of a stored level. With no argument, stdin is read.
struct LevelLookup {
  Catalog& catalog;
  /// Opened only for an argument that needs it, and never created.
  std::string database;
  /// Overrides what files say, unless null.
  const Game* game = nullptr;
  /// Which levels of each file are meant, from 1.
  Range<int> places;

  /// `--game` and `--level`.
  void add_to(cli::Usage& usage);

  /// Visits each level that can be played, in order. What is wrong with the others goes to stderr, and their
  /// number is returned. Throws `InputError` for an argument that names nothing.
  [[nodiscard]] std::size_t for_each(const std::vector<std::string>& arguments,
                                     const std::function<void(FoundLevel&)>& visit) const;

  /// Throws `InputError` unless there is a level, and every one can be played.
  [[nodiscard]] std::vector<FoundLevel> all(const std::vector<std::string>& arguments) const;
  /// Throws `InputError` unless the argument names exactly one level, which can be played.
  [[nodiscard]] FoundLevel one(const std::string& argument) const;
};

}  // namespace levelsmith
