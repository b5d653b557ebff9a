// Fills a new database with made-up levels, and prints the time that each tenth of the inserts took.
#include <fmt/core.h>

#include <chrono>
#include <ctime>

#include "db/store.hpp"
#include "options/values.hpp"
#include "support/games.hpp"
#include "support/made_up_levels.hpp"

namespace {

void fill_database(const char* file, std::uint64_t levels, std::uint64_t batch_size) {
  using namespace levelsmith;
  db::Store store(file, db::Access::create, shared_catalog());
  std::uint64_t stored = 0;
  for (std::uint64_t tenth = 1; tenth <= 10; ++tenth) {
    std::clock_t processor = 0;
    std::chrono::duration<double> elapsed{};
    while (stored < levels * tenth / 10) {
      const auto batch = test::made_up_levels(stored, std::min(batch_size, levels * tenth / 10 - stored));
      const std::clock_t processor_before = std::clock();
      const auto before = std::chrono::steady_clock::now();
      stored += store.insert(batch).size();
      elapsed += std::chrono::steady_clock::now() - before;
      processor += std::clock() - processor_before;
    }
    fmt::print("{} {:.3f} {:.3f}\n", tenth, static_cast<double>(processor) / CLOCKS_PER_SEC, elapsed.count());
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    fmt::print(stderr,
               "usage: fill_database FILE LEVELS LEVELS-A-COMMIT\nprints: tenth, CPU seconds, seconds\n");
    return 2;
  }
  const auto amount = levelsmith::options::count<std::uint64_t>(1);
  fill_database(argv[1], amount.parse(argv[2]), amount.parse(argv[3]));
}
