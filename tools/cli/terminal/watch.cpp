#include "cli/terminal/watch.hpp"

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/terminal.hpp"

namespace levelsmith::cli {
namespace {

namespace fs = std::filesystem;

using FileStamps = std::map<fs::path, std::pair<fs::file_time_type, std::uintmax_t>>;

FileStamps stamps_of(const std::vector<std::string>& paths) {
  FileStamps stamps;
  std::error_code error;
  const auto add = [&](const fs::path& file) {
    // The report may be going to a file here.
    if (fs::is_regular_file(file, error) && !fs::equivalent(file, "/dev/stdout", error))
      stamps[file] = {fs::last_write_time(file, error), fs::file_size(file, error)};
  };
  for (const std::string& path : paths) {
    add(path);
    fs::recursive_directory_iterator file(path, fs::directory_options::skip_permission_denied, error);
    for (; file != end(file); file.increment(error)) {
      if (file->path().filename().string().starts_with('.')) {
        file.disable_recursion_pending();
      } else {
        add(*file);
      }
    }
  }
  return stamps;
}

}  // namespace

void watch_paths(const std::vector<std::string>& paths, const std::function<void()>& action) {
  catch_interrupts();
  std::optional<FileStamps> reported;
  FileStamps last_seen = stamps_of(paths);
  for (; !was_interrupted(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
    // A file that is still being saved is left until it has stood still.
    const FileStamps before = std::exchange(last_seen, stamps_of(paths));
    if (before != last_seen || reported == last_seen) continue;
    if (reported && wants_colour(Stream::out)) print("\x1b[H\x1b[2J");
    reported = last_seen;
    action();
    note("Watching for changes; Ctrl-C ends it.");
  }
}

}  // namespace levelsmith::cli
