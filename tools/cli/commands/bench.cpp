#include <fmt/core.h>

#include <array>
#include <chrono>

#include "cli/commands/commands.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/terminal.hpp"
#include "engine/search/solver.hpp"
#include "formats/read/reader.hpp"

namespace levelsmith::cli {
namespace {

struct BenchJob {
  std::string_view name;
  std::string_view level;
  /// The whole state graph, or else only as far as a shortest solution.
  bool explores;
  int repeats;
};

constexpr std::array bench_jobs{
    BenchJob{
        "Laser Maze, all states",
        "S.........\n#.^#..##..\n..##G.....\n..##^....#\n..<#..vv.#\n..........\n.v##.<....\n.<#..#<...\n"
        ".....#..#.\n##........",
        true, 10'000},
    BenchJob{"one bird, all states",
             "##.###.#\n...###..\n..@.##R.\n.@...>^@\n...###.#\n######X#\n####...#\n...#####", true, 3'000},
    BenchJob{"two birds, all states",
             "......X.\n...@....\n##....##\n##....##\n###>>RG.\n#####>^.\n#####.##\n#####.##", true, 100},
    BenchJob{"blocks and portals, all states",
             "0..#####\n00..O...\n##>v.#.R\n..G<.#.^\n#..#O.>^\n##.####.\n##...##X\n#######.", true, 100},
    BenchJob{"a large level, shortest only",
             "game: "
             "snakebird-classic\n............\n.X..........\n............\n............\n.......#....\n...0.."
             "...@..\n.>>R.>>G.B<.\n"
             ".####.##.##.\n.####.##.##.",
             false, 1},
};

class BenchCommand final : public Command {
 public:
  using Command::Command;

  void describe(Usage& usage) override {
    usage.details(
        "Searches a few built-in levels. The signature is the number of states visited: it is the same on "
        "every "
        "machine and any number of threads, and changes only when the search does.");
    threads_.add_to(usage);
    usage.example("bench --threads 1", "Measure one core");
  }

  ExitCode run(Usage& /*usage*/) override {
    std::uint64_t signature = 0;
    threads_.run([&] {
      for (const BenchJob& job : bench_jobs) signature += time(job);
    });
    print_line("Signature: " + count_text(signature, "state"));
    return ExitCode::done;
  }

 private:
  /// Returns the states visited.
  std::uint64_t time(const BenchJob& job) {
    const Level level = only_level(read_entries(job.level, catalog));
    Solver solver;
    std::uint64_t states = 0;
    const auto started = std::chrono::steady_clock::now();
    for (int i = 0; i < job.repeats; ++i) {
      states += job.explores ? solver.measure(*level.game, level.board, {}).states
                             : solver.solve(*level.game, level.board, {}).reached.states;
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
    print_line(fmt::format("{:32}{:>18} {:6.2f} s {:6.1f} million/s", job.name, count_text(states, "state"),
                           spent.count(), static_cast<double>(states) / spent.count() / 1e6));
    return states;
  }

  ThreadsOption threads_;
};

}  // namespace

std::unique_ptr<Command> make_bench_command(Catalog& catalog) {
  return std::make_unique<BenchCommand>(catalog);
}

}  // namespace levelsmith::cli
