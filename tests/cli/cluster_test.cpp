#include <gmock/gmock.h>

#include "cli/options/threads.hpp"
#include "support/program.hpp"

namespace levelsmith::test {
namespace {

TEST(Cluster, SlurmNeedsNoEnvironmentAndKeepsToTheArrayLimit) {
  const TempFolder folder;
  folder.write("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize = 3'\n");
  // Runs each task at once, as under SBATCH_EXPORT=NONE.
  folder.write("bin/sbatch", R"(#!/bin/bash
      tasks=1
      while [[ $1 == --* ]]; do [[ $1 == --array=* ]] && tasks=${1##*-}; shift; done
      ((tasks < 3)) || exit 1
      for task in $(seq "$tasks"); do env -i SLURM_ARRAY_TASK_ID="$task" bash "$@" >&2; done
      echo 7)");
  const ProgramResult result = run_shell("chmod +x bin/*; PATH=$PWD/bin:$PATH LEVELSMITH='" + program_path() +
                                             "' '" + std::string(source_path("scripts/cluster/slurm")) +
                                             "' 5 all.db --game laser-maze --count 5 --threads 2",
                                         {.folder = folder.path()});
  EXPECT_EQ(result.out, "7,7,7 7\n");
  EXPECT_THAT(result.err, testing::HasSubstr("all.db holds 5 levels"));
}

TEST(Cluster, TheTightestCpuQuotaCounts) {
  const TempFolder folder;
  const auto quota = [&](const char* groups) {
    return cli::cpu_quota(folder.write("groups", groups), folder.path());
  };
  folder.write("pod/job/cpu.max", "max 100000\n");
  folder.write("cpu/cpu.cfs_quota_us", "-1\n");
  folder.write("cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(quota("1:cpu:/\n0::/pod/job\n"), std::nullopt);
  folder.write("pod/cpu.max", "250000 100000\n");
  folder.write("cpu.max", "800000 100000\n");
  EXPECT_EQ(quota("0::/pod/job\n"), 3);
  folder.write("cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(quota("3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n"), 1);
}

}  // namespace
}  // namespace levelsmith::test
