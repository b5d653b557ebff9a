#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "db/curation/supply.hpp"
#include "output/arranging/days.hpp"
#include "output/arranging/recipe_changes.hpp"

namespace levelsmith::db {

/// A build of a game of worlds or days. The saved pack is the game. Its lock file and its recipe each bring
/// in what has changed in them since the last build, and the lock file is then written anew from the pack.
class RecipeBuild {
 public:
  struct Request {
    std::filesystem::path recipe_file;
    PackRecipe recipe;
    /// Those that a daily pack is to have.
    std::optional<Days> days;
    /// By default, that of the recipe's own pack, or else of its file.
    std::optional<std::string> name;
    /// The files have their way where they go against an edit, and may take a name that another pack has.
    bool replaces = false;
    /// Throws `InputError` for a level that cannot go in a pack. A budget overrides the user's.
    std::function<RatedLevel(const Level&, const std::optional<Budget>&)> rate;
    /// Of a pinned file, by the rules of that game unless it is null.
    std::function<Level(const std::filesystem::path&, const Game*)> read_level;
    Supplier supplier;
  };

  RecipeBuild(Store& store, Request request);

  /// The pack as the files now have it, with what the database lacked generated. It is not saved yet, and may
  /// be edited first. Throws `InputError` where a file goes against an edit.
  SavedPack build();
  /// Rates every board itself, so that the same lock file ships the same bytes from any database.
  void rate_anew(Arrangement& pack);
  /// Saves the pack, and then writes the lock file. False, and nothing is changed, if either has been changed
  /// since `build`, which is then to be called again.
  [[nodiscard]] bool commit(SavedPack& saved);

  [[nodiscard]] const std::string& lock_file() const { return lock_file_; }
  /// Whether the lock file changed the order or the levels of a pack that was there.
  [[nodiscard]] bool took_changes() const { return took_changes_; }
  /// Whether it was the very one that the last build had replaced.
  [[nodiscard]] bool lock_was_behind() const { return lock_was_behind_; }
  /// What a change of a game's rules did to its levels, a sentence each.
  [[nodiscard]] const std::vector<std::string>& rule_changes() const { return rule_changes_; }
  /// How many of the days keep levels that the recipe no longer asks for.
  [[nodiscard]] std::size_t stray_day_count() const { return stray_day_count_; }

 private:
  [[nodiscard]] std::string read_lock() const;
  [[nodiscard]] SavedPack own_pack(const Arrangement& lock) const;
  [[nodiscard]] Arrangement common_ancestor(const SavedPack& saved, const Arrangement& lock) const;
  void note_changed_words(const Arrangement& base, const RatedLevel& now);
  Disputes take_lock(SavedPack& saved, const Arrangement& lock);
  Disputes follow_rules(Arrangement& pack);
  void fill_days(Arrangement& pack, Days days);
  void note_wins(const Arrangement& pack);
  void note_win(const RatedLevel& rated);
  RatedLevel rated(const Level& level);
  RatedLevel stored(const Level& level);
  RatedLevel pinned_level(const Arrangement& pack, const std::string& pin, const Game* game);
  std::map<std::string, RatedLevel> pinned_levels(const Arrangement& pack);

  Store& store_;
  Request request_;
  std::string lock_file_;
  /// As `build` read it.
  std::string lock_text_;
  std::vector<std::string> rule_changes_;
  std::size_t stray_day_count_ = 0;
  bool took_changes_ = false;
  bool lock_was_behind_ = false;
  /// By id: the names, notes and texts that the files have changed, for the stored levels.
  std::map<std::string, MarkChange> marks_;
  decltype(PackRecipe::pinned_words) pinned_words_;
  /// By game and board.
  std::map<std::string, Rating> ratings_;
  /// Likewise, the best wins of levels whose shortest is out of reach.
  std::map<std::string, Moves> wins_;
};

/// Keeps outputs off the recipe that a pack was built from, its lock file and its pinned files.
void declare_recipe_files(const Store& store, const SavedPack& saved);

[[noreturn]] void refuse_taken_name(const std::string& name);

}  // namespace levelsmith::db
