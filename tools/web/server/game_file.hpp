#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "web/server/workbench.hpp"

namespace levelsmith::web {

/// One text of a file that brings its own game. It has a catalog to itself, as a game keeps its name through
/// changes to its looks.
struct Edition {
  Edition(const Workbench& base, std::string file_text);

  std::string text;
  Catalog catalog;
  /// With that catalog.
  Workbench workbench;
  /// Null if the text has none.
  const Game* game = nullptr;
  /// Changes with anything that the page is told of the game.
  std::string stamp;
  /// What keeps the file from being read.
  std::string problem;
};

/// Follows the workbench's file as the designer changes the game in it. For any thread.
class GameFile {
 public:
  struct State {
    /// The last that had a game; null if none has.
    std::shared_ptr<const Edition> now;
    /// The last with other rules than those; null if there was none.
    std::shared_ptr<const Edition> earlier;
    std::string problem;
  };

  explicit GameFile(const Workbench& base);

  /// Reads the file again.
  State refresh();
  /// The same, but null at no cost for a file that has had no game.
  std::shared_ptr<const Edition> edition();

 private:
  const Workbench& base_;
  std::mutex mutex_;
  std::string text_;
  State state_;
};

}  // namespace levelsmith::web
