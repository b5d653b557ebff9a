#include "options/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

namespace levelsmith::cli {

void ThreadsOption::add_to(Usage& usage) {
  constexpr int most_threads = 1024;
  usage.option("--threads", count_, cli::count(1, most_threads), "Threads to use").shown_default("all cores");
}

int ThreadsOption::count() const {
  return count_ ? *count_ : tbb::info::default_concurrency();
}

void ThreadsOption::run(const std::function<void()>& work) const {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count());
  tbb::task_arena(count()).execute(work);
}

}  // namespace levelsmith::cli
