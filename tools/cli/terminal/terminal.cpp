#include "cli/terminal/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "engine/core/error.hpp"

namespace levelsmith::cli {
namespace {

std::atomic<bool> progress_is_drawn = false;

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(Stream stream) {
  return is_terminal(stream) && environment_value("TERM") != "dumb";
}

[[noreturn]] void fail_output() {
  // The stream stays failed after errno has moved on.
  static std::atomic<bool> is_closed = false;
  if (errno == EPIPE) is_closed = true;
  if (is_closed) throw OutputClosed();
  throw StorageError("cannot write the output: " + std::generic_category().message(errno));
}

/// A failure here has nowhere left to be reported.
void write_to_stderr(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace

bool is_terminal(Stream stream) {
  return isatty(static_cast<int>(stream)) == 1;
}

bool wants_colour(Stream stream) {
  return is_capable_terminal(stream) && environment_value("NO_COLOR").empty();
}

int terminal_columns(Stream stream) {
  winsize size{};
  return ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print(std::string_view text) {
  static const bool shares_the_screen = is_terminal(Stream::out);
  if (shares_the_screen) ProgressLine::clear();
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_output();
}

void print_line(std::string_view text) {
  print(text);
  print("\n");
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_output();
}

void note(std::string_view line) {
  ProgressLine::clear();
  // A failure stays on the stream, for `flush_output` to report.
  static_cast<void>(std::fflush(stdout));
  const int cause = errno;
  write_to_stderr(std::string(line) + '\n');
  errno = cause;
}

ProgressLine::ProgressLine()
    : enabled_(is_capable_terminal(Stream::err)),
      next_draw_(std::chrono::steady_clock::now() + std::chrono::milliseconds(250)) {}

ProgressLine::~ProgressLine() {
  clear();
}

bool ProgressLine::is_due() const {
  return enabled_ && std::chrono::steady_clock::now() >= next_draw_;
}

void ProgressLine::show(std::string_view text) {
  if (!is_due()) return;
  next_draw_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  // A line that wrapped could not be rewritten.
  write_to_stderr(fmt::format("\r{:.{}}\x1b[K", text, terminal_columns(Stream::err) - 1));
  progress_is_drawn = true;
}

void ProgressLine::clear() {
  if (progress_is_drawn.exchange(false)) write_to_stderr("\r\x1b[K");
}

}  // namespace levelsmith::cli
