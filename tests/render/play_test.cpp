#include <gmock/gmock.h>
#include <poll.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "support/program.hpp"

namespace levelsmith {
namespace {

using testing::HasSubstr;

constexpr std::string_view screen_restored = "\x1b[?25h\x1b[?1049l";

std::string played(const std::string& levels, const std::string& keys) {
  const test::TempFolder folder;
  const test::ProgramResult result =
      test::run_levelsmith({"play", folder.write("a.level", levels)}, {.input = keys});
  EXPECT_EQ(result.exit_code, 0);
  return result.out;
}

TEST(Play, WinsByLettersAndArrowsWithUndoAndRestart) {
  EXPECT_THAT(played("name: walk\nS..G\n", "ddrdzd\x1b[C\x1bOC"),
              testing::EndsWith("Solved walk in 3 moves.\n"));
  EXPECT_THAT(played("name: a\nS.G\n\nname: b\nG.S\n", "dd\naa"),
              testing::EndsWith("Solved a in 2 moves.\nSolved b in 2 moves.\n"));
}

TEST(Play, SwitchesBirdsAndTakesBackALosingMove) {
  EXPECT_THAT(played("name: two\n>RXG<\n#####\n", "\tad"), HasSubstr("Solved two in 2 moves."));
  EXPECT_THAT(played("R|X\n###\n", "d"), testing::ContainsRegex("moves 0[^m]*taken back: .*spike"));
}

TEST(Play, HintsGiveTheNextMoveOrTheWayBack) {
  const std::string level = "......\n..>R.X\n..####\n......\n......\n......\n######\n";
  EXPECT_THAT(played(level, "h"), HasSubstr("Hint: move right."));
  EXPECT_THAT(played(level, "wh"), HasSubstr("Hint: move right."));
  EXPECT_THAT(played(level, "waaaah"), HasSubstr("no way to win from here; undo"));
}

/// `play` on a terminal of its own.
class PlayOnTerminal : public testing::Test {
 protected:
  void SetUp() override {
    const std::string level = folder_.write("a.level", "S..G\n");
    const std::string program = test::program_path();
    ASSERT_EQ(openpty(&outer_, &inner_, nullptr, nullptr, nullptr), 0);
    child_ = fork();
    if (child_ == 0) {
      const rlimit no_core{};
      setrlimit(RLIMIT_CORE, &no_core);
      close(outer_);
      dup2(inner_, STDIN_FILENO);
      dup2(inner_, STDOUT_FILENO);
      execl(program.c_str(), "levelsmith", "play", level.c_str(), nullptr);
      _exit(127);
    }
    ASSERT_TRUE(shows("q quit"));
    ASSERT_FALSE(is_normal());
  }

  void TearDown() override {
    if (waitpid(child_, nullptr, WNOHANG) == 0) {
      signal(SIGKILL);
      waitpid(child_, nullptr, 0);
    }
    hang_up();
    close(inner_);
  }

  void type(std::string_view keys) const {
    EXPECT_EQ(write(outer_, keys.data(), keys.size()), std::ssize(keys));
  }
  void signal(int number) const { kill(child_, number); }
  void hang_up() { close(std::exchange(outer_, -1)); }

  [[nodiscard]] bool shows(std::string_view wanted) const {
    std::string seen;
    pollfd output{.fd = outer_, .events = POLLIN};
    for (char byte = 0; !seen.ends_with(wanted); seen += byte) {
      if (poll(&output, 1, 20'000) <= 0 || read(outer_, &byte, 1) != 1) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_normal() const {
    termios settings{};
    tcgetattr(inner_, &settings);
    return (settings.c_lflag & ECHO) != 0 && (settings.c_lflag & ICANON) != 0;
  }

  [[nodiscard]] int status() const {
    int status = 0;
    waitpid(child_, &status, WUNTRACED);
    return status;
  }

 private:
  test::TempFolder folder_;
  int outer_ = -1;
  int inner_ = -1;
  pid_t child_ = 0;
};

TEST_F(PlayOnTerminal, GivesTheTerminalBackWhileSuspendedAndOnQuitting) {
  signal(SIGTSTP);
  EXPECT_TRUE(WIFSTOPPED(status()));
  EXPECT_TRUE(shows(screen_restored) && is_normal());
  signal(SIGCONT);
  EXPECT_TRUE(shows("\x1b[?1049h") && !is_normal());
  type("dq");
  EXPECT_TRUE(shows("moves 1") && shows(screen_restored));
  EXPECT_EQ(status(), 0);
  EXPECT_TRUE(is_normal());
}

TEST_F(PlayOnTerminal, EndsWhenTheTerminalCloses) {
  hang_up();
  EXPECT_TRUE(WIFEXITED(status()));
}

class PlayEndedBySignal : public PlayOnTerminal, public testing::WithParamInterface<int> {};

TEST_P(PlayEndedBySignal, GivesTheTerminalBack) {
  signal(GetParam());
  const int ending = status();
  if (GetParam() == SIGINT || GetParam() == SIGTERM) {
    EXPECT_EQ(WEXITSTATUS(ending), 130);
  } else {
    EXPECT_EQ(WTERMSIG(ending), GetParam());
  }
  EXPECT_TRUE(shows(screen_restored) && is_normal());
}

INSTANTIATE_TEST_SUITE_P(Each, PlayEndedBySignal, testing::Values(SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT));

}  // namespace
}  // namespace levelsmith
