#include "cli/terminal/interrupt.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <ctime>

#include "cli/terminal/terminal.hpp"
#include "engine/core/atomic_file.hpp"

namespace levelsmith::cli {
namespace {

std::atomic<bool> interrupt_flag = false;
std::atomic<std::int64_t> first_interrupt_ms = 0;

void on_interrupt(int /*signal*/) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  // `timeout` and job schedulers signal both the process and its group: that is one request, not two.
  std::int64_t first_ms = 0;
  if (!first_interrupt_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms >= 1000) {
    remove_staged_files_for_exit();
    _exit(static_cast<int>(ExitCode::interrupted));
  }
  interrupt_flag = true;
}

void on_fatal_signal(int number) {
  remove_staged_files_for_exit();
  static_cast<void>(std::signal(number, SIG_DFL));
  // A shell stops its loop only if the signal itself ends the program.
  static_cast<void>(std::raise(number));
  sigset_t raised;
  sigemptyset(&raised);
  sigaddset(&raised, number);
  pthread_sigmask(SIG_UNBLOCK, &raised, nullptr);
}

}  // namespace

void clean_up_on_signals() {
  struct sigaction action{};
  action.sa_handler = on_fatal_signal;
  sigfillset(&action.sa_mask);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

const std::atomic<bool>& catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return interrupt_flag;
}

bool was_interrupted() {
  return interrupt_flag;
}

}  // namespace levelsmith::cli
