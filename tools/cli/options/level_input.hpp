#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/usage.hpp"
#include "cli/options/standard_input.hpp"
#include "engine/core/range.hpp"
#include "engine/rating/rating.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith::cli {

/// The levels of a command's PATH arguments, one at a time and in order: files, folders, `-` and links.
class LevelInput {
 public:
  /// With no paths, it reads standard input. `game` overrides what the files say, unless null. Of
  /// each file, only the levels at `places`, from 1, are given.
  LevelInput(Catalog& catalog, std::vector<std::string> paths, const Game* game = nullptr,
             Range<int> places = {});

  /// Fits `Batch::next`. A path that cannot be read comes as an entry with an error, like a bad level.
  std::optional<Entry> next();

  /// Calls `answer_all`, which takes levels until `next` has none, and again after each pause in JSONL on
  /// stdin, once the output so far has been sent.
  void answer_promptly(const std::function<void()>& answer_all);

  /// Files in folders that were plainly not levels.
  [[nodiscard]] std::size_t skipped_files() const { return skipped_files_; }

 private:
  struct Listed {
    std::string name;
    std::filesystem::file_type type;
  };
  struct Folder {
    std::filesystem::path path;
    /// In reverse order, so that the next is at the back.
    std::vector<Listed> children;
  };

  std::optional<Entry> next_in_file();
  void open_argument(const std::string& argument);
  void open_next_in_folder();
  void open_folder(const std::filesystem::path& path);
  void open_file(const std::filesystem::path& path, bool may_skip);

  Catalog& catalog_;
  std::vector<std::string> paths_;
  const Game* game_;
  Range<int> places_;
  /// In the file in hand, and its name.
  int levels_seen_ = 0;
  std::string file_;
  std::size_t next_path_ = 0;
  std::vector<Folder> folders_;
  bool folder_gave_entries_ = false;
  std::shared_ptr<PausingInput> pausing_input_;
  std::optional<LevelReader> reader_;
  std::optional<Entry> fault_;
  std::size_t skipped_files_ = 0;
};

/// `--level`.
void add_level_option(Usage& usage, Range<int>& places);

/// `PATH...`, `--game` and `--level`.
class InputOptions {
 public:
  explicit InputOptions(Catalog& catalog) : catalog_(catalog) {}

  void add_to(Usage& usage);

  [[nodiscard]] LevelInput open() const { return {catalog_, paths_, game_, places_}; }

 private:
  Catalog& catalog_;
  std::vector<std::string> paths_;
  const Game* game_ = nullptr;
  Range<int> places_;
};

inline bool is_valid(const Entry& entry) {
  return entry.playable && !has_errors(entry.diagnostics);
}

/// Whether it is an ending or a picture and no puzzle; its diagnostics say which.
bool is_only_shown(const Entry& entry);

/// Fits `Batch::was_cut_short`.
inline bool is_cut_short(const Rating& rating) {
  return rating.answer.status != Status::invalid &&
         (!rating.metrics.exact || is_unsettled(rating.answer.status));
}

/// Whether the argument is a level's link rather than the name of a file.
bool is_link_argument(const std::string& argument, Games games);

/// Prints the entry's diagnostics to standard error, each with its row and a caret.
void print_diagnostics(const Entry& entry, Severity least = Severity::warning);

}  // namespace levelsmith::cli
