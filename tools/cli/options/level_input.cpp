#include "cli/options/level_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "cli/options/common.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "formats/write/diagnostic_text.hpp"

namespace levelsmith::cli {

namespace {

namespace fs = std::filesystem;

class InputFile {
 public:
  explicit InputFile(const fs::path& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw InputError(std::generic_category().message(errno));
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { ::close(descriptor_); }

  [[nodiscard]] std::size_t read(std::span<char> buffer) const { return read_some(descriptor_, buffer); }

 private:
  int descriptor_;
};

/// Links to files are followed, but not links to folders, which could go round in a circle.
fs::file_type listed_type(const fs::directory_entry& entry) {
  std::error_code error;
  if (!entry.is_symlink(error) && entry.is_directory(error)) return fs::file_type::directory;
  return entry.is_regular_file(error) || !entry.exists(error) ? fs::file_type::regular
                                                              : fs::file_type::unknown;
}

bool is_named_as_levels(const fs::path& name) {
  const std::string extension = lower_case(name.extension().string());
  return extension == ".level" || extension == ".tmj" || extension == ".tmx";
}

}  // namespace

LevelInput::LevelInput(Catalog& catalog, std::vector<std::string> paths, const Game* game, Range<int> places)
    : catalog_(catalog), paths_(std::move(paths)), game_(game), places_(places) {
  if (paths_.empty()) paths_.emplace_back("-");
}

std::optional<Entry> LevelInput::next() {
  while (true) {
    std::optional<Entry> entry = reader_ ? next_in_file() : std::exchange(fault_, std::nullopt);
    if (entry) {
      folder_gave_entries_ = true;
      return entry;
    }
    if (pausing_input_ && pausing_input_->is_paused()) return std::nullopt;
    reader_.reset();
    // In a folder, a file may well be too short; one that is named should not be.
    const int seen = std::exchange(levels_seen_, 0);
    if (seen > 0 && seen < places_.low.value_or(0)) {
      if (folders_.empty())
        return file_fault(
            file_, "no-level",
            fmt::format("there is no level {}; it holds {}", *places_.low, counted(seen, "level")));
      folder_gave_entries_ = true;
    }
    if (!folders_.empty()) {
      open_next_in_folder();
    } else if (next_path_ < paths_.size()) {
      open_argument(paths_[next_path_++]);
    } else {
      return std::nullopt;
    }
  }
}

std::optional<Entry> LevelInput::next_in_file() {
  while (levels_seen_ != places_.high) {
    std::optional<Entry> entry = reader_->next();
    if (!entry || entry->is_file_fault || places_.contains(++levels_seen_)) return entry;
    file_ = entry->origin.file;
  }
  return std::nullopt;
}

void LevelInput::answer_promptly(const std::function<void()>& answer_all) {
  pausing_input_ = std::make_shared<PausingInput>();
  for (answer_all(); reader_ && pausing_input_->is_paused() && !was_interrupted(); answer_all()) {
    flush_output();
    reader_->resume();
  }
}

void LevelInput::open_argument(const std::string& argument) {
  std::error_code error;
  if (argument == "-") {
    reader_.emplace(
        [pausing = pausing_input_](std::span<char> buffer) {
          return pausing ? pausing->read(buffer) : read_some(STDIN_FILENO, buffer);
        },
        "<stdin>", catalog_, game_);
  } else if (is_link_argument(argument, catalog_)) {
    reader_.emplace(bytes_of(argument), paths_.size() == 1 ? "<link>" : fmt::format("<link {}>", next_path_),
                    catalog_, game_);
  } else if (fs::is_directory(argument, error)) {
    folder_gave_entries_ = false;
    open_folder(argument);
  } else {
    open_file(argument, false);
  }
}

void LevelInput::open_next_in_folder() {
  Folder& folder = folders_.back();
  if (folder.children.empty()) {
    if (folders_.size() == 1 && !folder_gave_entries_) {
      fault_ = file_fault(
          folder.path, "unreadable-input",
          "the folder holds no levels; JSON and CSV records are read only from files that are named");
    }
    folders_.pop_back();
    return;
  }
  const Listed child = std::move(folder.children.back());
  folder.children.pop_back();
  const bool is_hidden = child.name.starts_with('.');
  if (child.type == fs::file_type::directory) {
    if (!is_hidden) open_folder(folder.path / child.name);
  } else if (child.type == fs::file_type::regular && !is_hidden) {
    open_file(folder.path / child.name, !is_named_as_levels(child.name));
  } else {
    ++skipped_files_;
  }
}

void LevelInput::open_folder(const fs::path& path) {
  Folder folder{path};
  std::error_code error;
  for (fs::directory_iterator at(path, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    folder.children.push_back({at->path().filename(), listed_type(*at)});
  }
  if (error) fault_ = file_fault(path, "unreadable-input", error.message());
  std::ranges::sort(folder.children, std::ranges::greater(), &Listed::name);
  folders_.push_back(std::move(folder));
}

void LevelInput::open_file(const fs::path& path, bool may_skip) {
  try {
    const auto file = std::make_shared<InputFile>(path);
    LevelReader reader([file](std::span<char> buffer) { return file->read(buffer); }, path, catalog_, game_);
    if (may_skip && reader.is_plainly_not_levels()) {
      ++skipped_files_;
      return;
    }
    reader_ = std::move(reader);
  } catch (const InputError& error) {
    fault_ = file_fault(path, "unreadable-input", error.what());
  }
  declare_input(path);
}

void add_level_option(Usage& usage, Range<int>& places) {
  usage.option("--level", places, count_range(1),
               "Only these levels of each file, counted from 1: 3, or 2..5");
}

void InputOptions::add_to(Usage& usage) {
  usage.list("PATH", paths_, path("PATH"), "Files, folders, links, or - for stdin (the default)");
  add_game_option(usage, catalog_, game_);
  add_level_option(usage, places_);
}

bool is_only_shown(const Entry& entry) {
  return is_valid(entry) && !entry.diagnostics.empty() &&
         entry.level.game->inspector().is_only_shown(entry.level.board);
}

bool is_link_argument(const std::string& argument, Games games) {
  std::error_code error;
  return is_link(argument, games) && !fs::exists(argument, error);
}

void print_diagnostics(const Entry& entry, Severity least) {
  for (const Diagnostic& diagnostic : entry.diagnostics) {
    if (diagnostic.severity < least) continue;
    note(trimmed_right(diagnostic_text(entry.origin.file, diagnostic, wants_colour(Stream::err))));
  }
}

}  // namespace levelsmith::cli
