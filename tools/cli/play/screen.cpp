#include "cli/play/screen.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"

namespace levelsmith::cli {
namespace {

// The alternate screen, without a cursor or wrapped lines; and back.
constexpr std::string_view enter_game_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_game_screen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr std::array screen_signals{SIGINT, SIGTERM, SIGHUP,  SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,
                                    SIGILL, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGTSTP, SIGCONT, SIGWINCH};

/// What the signal handler needs to give the terminal back.
struct BorrowedTerminal {
  /// -1 when the keys come from a pipe.
  int keyboard = -1;
  bool has_display = false;
  termios settings{};
  std::array<struct sigaction, screen_signals.size()> handlers{};

  void send(std::string_view codes) const {
    if (has_display) [[maybe_unused]]
      const auto written = write(STDOUT_FILENO, codes.data(), codes.size());
  }

  void take() const {
    termios raw = settings;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_iflag &= ~static_cast<tcflag_t>(IXON);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (keyboard >= 0) tcsetattr(keyboard, TCSANOW, &raw);
    send(enter_game_screen);
  }

  void give_back() const {
    // A job in the background gave the terminal back when it was suspended, and may not touch it now.
    if (const pid_t owner = tcgetpgrp(keyboard); owner > 0 && owner != getpgrp()) return;
    send(leave_game_screen);
    if (keyboard >= 0) tcsetattr(keyboard, TCSANOW, &settings);
  }
};

BorrowedTerminal borrowed;

void on_screen_signal(int number) {
  if (number == SIGWINCH) return;
  const int saved_errno = errno;
  if (number == SIGCONT) {
    if (const pid_t owner = tcgetpgrp(borrowed.keyboard); owner < 0 || owner == getpgrp()) borrowed.take();
  } else {
    borrowed.give_back();
    if (number == SIGINT || number == SIGTERM) _exit(static_cast<int>(ExitCode::interrupted));
    if (number != SIGTSTP) static_cast<void>(std::signal(number, SIG_DFL));
    static_cast<void>(std::raise(number == SIGTSTP ? SIGSTOP : number));
  }
  errno = saved_errno;
}

/// `key_redraw` after a signal, or when `timeout_ms` passes.
int read_key_byte(int keyboard, int timeout_ms) {
  pollfd waited{.fd = keyboard, .events = POLLIN};
  if (poll(&waited, 1, timeout_ms) <= 0) return key_redraw;
  unsigned char byte = 0;
  const ssize_t count = read(keyboard, &byte, 1);
  if (count < 0 && errno == EINTR) return key_redraw;
  return count == 1 ? static_cast<int>(byte) : key_closed;
}

}  // namespace

Screen::Screen(bool stdin_is_spent)
    : keyboard_(stdin_is_spent ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : STDIN_FILENO),
      has_display_(is_terminal(Stream::out)) {
  if (keyboard_ < 0)
    throw InputError("the level came from stdin, and there is no terminal to read keys from");
  borrowed = {.has_display = has_display_};
  if (tcgetattr(keyboard_, &borrowed.settings) == 0) borrowed.keyboard = keyboard_;
  struct sigaction action{};
  action.sa_handler = on_screen_signal;
  for (std::size_t i = 0; i < screen_signals.size(); ++i)
    sigaction(screen_signals[i], &action, &borrowed.handlers[i]);
  borrowed.take();
}

Screen::~Screen() {
  borrowed.give_back();
  for (std::size_t i = 0; i < screen_signals.size(); ++i)
    sigaction(screen_signals[i], &borrowed.handlers[i], nullptr);
  if (keyboard_ != STDIN_FILENO) close(keyboard_);
}

Size Screen::size() const {
  constexpr int boundless = 1 << 14;
  if (!has_display_) return {boundless, boundless};
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0) return {24, 80};
  return {window.ws_row, window.ws_col};
}

void Screen::draw(const Lines& lines) const {
  // A signal must not cut a write short, nor find half a picture in the buffer.
  sigset_t held;
  sigset_t before;
  sigemptyset(&held);
  for (const int number : {SIGWINCH, SIGCONT, SIGTSTP}) sigaddset(&held, number);
  pthread_sigmask(SIG_BLOCK, &held, &before);
  std::string text = has_display_ ? "\x1b[H" : "";
  for (const std::string& line : lines) text += line + (has_display_ ? "\x1b[K\n" : "\n");
  print(text + (has_display_ ? "\x1b[J" : "\n"));
  flush_output();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

int Screen::read_key() const {
  constexpr int escape = 0x1b;
  constexpr int sequence_gap_ms = 50;
  const int first = read_key_byte(keyboard_, -1);
  if (first != escape) return first;
  int last = read_key_byte(keyboard_, sequence_gap_ms);
  if (last != '[' && last != 'O') return key_redraw;
  // Parameters, such as those for a held Shift, come before the letter that names the key.
  for (last = '0'; last >= '0' && last <= '?';) last = read_key_byte(keyboard_, sequence_gap_ms);
  const std::size_t arrow = std::string_view("ACBD").find(static_cast<char>(last));
  return arrow == std::string_view::npos ? key_redraw : key_up + static_cast<int>(arrow);
}

}  // namespace levelsmith::cli
