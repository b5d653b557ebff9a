#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "db/query.hpp"
#include "engine/game/catalog.hpp"
#include "engine/rating/rating.hpp"
#include "engine/rating/tally.hpp"
#include "output/arranging/arrangement.hpp"

namespace levelsmith::db {

class Connection;

/// How far a run has come.
struct Checkpoint {
  std::uint64_t next_unit = 0;
  /// JSON that only the generator reads.
  std::string progress = "{}";
  bool finished = false;
};

/// One `generate` job, which may span many processes.
struct Run {
  RunId id = 0;
  /// A canonical text of everything that decides its levels: options, seed and shard.
  std::string recipe;
  /// As `run_options_record` has them, so that it can resume without being given them again.
  std::string options;
  Checkpoint checkpoint;
  /// How many commits it has had; 0 for a run that has only been begun.
  std::int64_t commits = 0;
};

enum class Decision : std::uint8_t { none, kept, rejected };

constexpr std::string_view name_of(Decision decision) {
  if (decision == Decision::none) return "";
  return decision == Decision::kept ? "kept" : "rejected";
}

/// What a designer has said of a level, beside its name and notes.
struct Marks {
  Decision decision = Decision::none;
  /// Sorted, in lower case.
  std::vector<std::string> labels;
};

/// A part that is left empty changes nothing. An empty text takes the name, the notes or the text away.
struct MarkChange {
  /// First takes away the decision and the labels.
  bool clears = false;
  std::optional<Decision> decision;
  std::optional<std::string> name;
  std::optional<std::string> notes;
  std::optional<std::string> text;
  std::vector<std::string> labels;
  std::vector<std::string> removed_labels;
};

/// What `Store::insert` does with a near twin of a rejected level.
enum class Twins : std::uint8_t { refuse, allow };

/// A pack as the database keeps it, which is its one owner.
struct SavedPack {
  std::string name;
  Arrangement pack;
  /// From the database's folder. Empty for a pack without a recipe, or until its first build by this schema.
  std::string recipe_file;
  /// The texts that its lock file has had, the latest last.
  std::vector<std::string> locks;
  /// The text that the latest build gave its lock file, or was about to.
  std::string next_lock;
  /// Of the stored pack that this was made from; 0 for none.
  std::int64_t revision = 0;
};

struct PackSummary {
  std::string name;
  std::uint64_t levels = 0;
  std::string identity;
  /// As `choice_record` has it.
  std::string choice;
  std::string recipe_file;
  /// UTC, as "2025-01-31 12:00:00".
  std::string created_at;
};

/// Throws `InputError` for a name that could not be typed in a list.
void require_pack_name(std::string_view name);

struct MergeReport {
  std::uint64_t added = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t rescaled = 0;
  /// Near twins of rejected levels, which were left out.
  std::uint64_t twins = 0;
  std::uint64_t packs = 0;
  /// The old and new names of packs whose name was taken by another.
  std::vector<std::pair<std::string, std::string>> renamed_packs;
};

/// Where `Store::next_page` goes on from.
struct Bookmark {
  std::int64_t last_seq = 0;
};

/// Greater for a rating that rests on more of the level: exact, then answered, then by the states explored.
std::pair<int, std::uint64_t> search_reach(const Rating& rating);

enum class Access : std::uint8_t {
  /// The file must exist, and is not changed. Of an older schema, a temporary copy is upgraded.
  read,
  /// The file must exist.
  write,
  /// The file is made if it is missing.
  create,
};

using LevelVisitor = std::function<void(RatedLevel&)>;

/// A database of rated levels. Every failure of the file is a `StorageError` that names it, and every change
/// is one transaction. Several processes may share a file; a `Store` is for one thread at a time.
class Store {
 public:
  /// Adds the games that the file holds to the catalog. Levels come out in the catalog's own editions.
  Store(const std::string& file, Access access, Catalog& catalog);
  Store(Store&& other) noexcept;
  Store& operator=(Store&& other) noexcept;
  ~Store();

  [[nodiscard]] Catalog& catalog() const;
  /// The one that the file really is in.
  [[nodiscard]] std::filesystem::path folder() const;

  /// For each level, whether it was new. A duplicate adds its source, and whatever the stored level lacks.
  std::vector<bool> insert(std::span<const RatedLevel> levels, Twins twins = Twins::refuse);
  /// For levels that came from this store.
  void update_ratings(std::span<const RatedLevel> levels);
  /// Gives the stored level of this id the board, rating and details of `rated`; `insert` only fills gaps.
  void replace(const RatedLevel& rated);
  /// Changes all of the levels or none, and returns their ids. Throws `InputError` for an unknown one.
  std::vector<std::string> mark(std::span<const std::string> ids_or_names, const MarkChange& change);
  /// Adds the source's levels, provenance, marks, runs and packs, a transaction at a time for as long as
  /// `go_on` agrees. Levels by another formula are rated anew. Merging again adds only what is missing.
  MergeReport merge(const Store& source, const std::function<bool(const MergeReport&)>& go_on);
  /// Stores the source of a game from a file, as storing one of its levels does.
  void keep_game(const Game& game);
  /// One for each set of rules, the latest first.
  [[nodiscard]] std::vector<const Game*> games_from_files() const;
  /// The rating formula that new levels must follow to be on the same scale. Empty while there are none.
  [[nodiscard]] std::optional<int> formula() const;

  [[nodiscard]] bool contains(std::string_view id) const;
  /// By id, else by name, else by the start of an id. Throws `InputError` when that fits several levels.
  [[nodiscard]] std::optional<RatedLevel> find(std::string_view id_or_name) const;
  /// The same, but no match is an `InputError` too.
  [[nodiscard]] RatedLevel get(std::string_view id_or_name) const;
  [[nodiscard]] Marks marks_of(std::string_view id) const;
  [[nodiscard]] std::uint64_t count(const Filter& filter = {}) const;
  /// Streams the matches, in flat memory, from one snapshot of the file.
  void for_each(const Query& query, const LevelVisitor& visit) const;
  [[nodiscard]] std::vector<RatedLevel> select(const Query& query) const;
  /// The next matches in the order of storing, for a caller that writes between the pages. Empty at the end.
  [[nodiscard]] std::vector<RatedLevel> next_page(const Filter& filter, Bookmark& bookmark, int size) const;
  void tally(const Filter& filter, const std::function<void(const Tally&)>& visit) const;
  /// All reads inside the action see the file as it was at the first.
  void in_snapshot(const std::function<void()>& action) const;
  /// All changes inside the action are made together, or if it throws, not at all.
  void in_transaction(const std::function<void()>& action);
  /// Reads the whole file, and throws if any of it is damaged.
  void check_soundness() const;

  /// The run with this recipe, made if there is none.
  Run begin_run(std::string_view recipe, std::string_view options);
  /// The one that was worked on last.
  [[nodiscard]] std::optional<Run> latest_run() const;
  [[nodiscard]] std::optional<Run> latest_unfinished_run() const;
  [[nodiscard]] std::vector<Run> runs() const;

  /// In one transaction: takes back levels that this run added, inserts others, and saves the checkpoint, in
  /// `run` too. Returns, for each level, whether it was new. A level that is marked, or that a pack or
  /// another source also holds, stays, though no longer as this run's. Throws `StorageError` if another
  /// process has advanced the same run.
  ///
  /// `checkpoint` is called inside the transaction with that result, so that it can count the duplicates.
  std::vector<bool> commit(Run& run, std::span<const RatedLevel> levels,
                           std::span<const std::string> removed_ids,
                           const std::function<Checkpoint(const std::vector<bool>& was_new)>& checkpoint);

  /// Stores the levels that are new to it too. False, and nothing is changed, unless `revision` is that of
  /// the stored pack: load it and make the change again. So no writer holds the write lock while it chooses.
  [[nodiscard]] bool save_pack(SavedPack& saved);
  /// Without the levels that were deleted from outside. An unknown name is an `InputError`.
  [[nodiscard]] SavedPack pack(std::string_view name) const;
  [[nodiscard]] std::optional<SavedPack> find_pack(std::string_view name) const;
  /// Both throw `InputError` for an unknown pack. Its levels stay stored.
  void rename_pack(std::string_view name, std::string_view new_name);
  void delete_pack(std::string_view name);
  /// By name.
  [[nodiscard]] std::vector<PackSummary> packs() const;
  [[nodiscard]] bool has_pack(std::string_view name) const;
  /// With a number after it, if a pack has it already.
  [[nodiscard]] std::string free_identity(const std::string& wanted) const;
  /// The ids that the pack lists but `pack` leaves out, as their levels were deleted from outside.
  [[nodiscard]] std::vector<std::string> deleted_from_pack(std::string_view name) const;

 private:
  std::unique_ptr<Connection> connection_;
};

/// Reads matches a page at a time, so that no snapshot stays open and holds back a writer's log.
class PagedMatches {
 public:
  PagedMatches(const Store& store, const Filter& filter) : store_(store), filter_(filter) {}

  std::optional<RatedLevel> next();

 private:
  const Store& store_;
  const Filter& filter_;
  Bookmark bookmark_;
  std::vector<RatedLevel> page_;
  std::size_t taken_ = 0;
};

}  // namespace levelsmith::db
