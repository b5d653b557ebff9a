#pragma once

#include <atomic>

namespace levelsmith {

#ifdef __x86_64__
inline bool cpu_has_wide_instructions() noexcept {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#define LEVELSMITH_WIDE_TARGET gnu::target("avx2,bmi,bmi2,popcnt")
#else
inline bool cpu_has_wide_instructions() noexcept {
  return false;
}
#define LEVELSMITH_WIDE_TARGET
#endif

/// Tests clear this to reach the code that older processors run.
inline std::atomic<bool> use_wide_instructions = cpu_has_wide_instructions();

template <class Kernel>
[[LEVELSMITH_WIDE_TARGET, gnu::flatten, gnu::noinline]] auto run_with_wide_instructions(
    const Kernel& kernel) {
  return kernel();
}

/// Runs a hot loop that is compiled twice, with all that it calls: for any processor, and for those with
/// AVX2.
template <class Kernel>
auto run_with_best_instructions(const Kernel& kernel) {
#ifdef __x86_64__
  if (use_wide_instructions.load(std::memory_order_relaxed)) return run_with_wide_instructions(kernel);
  return kernel();
#else
  return run_with_wide_instructions(kernel);
#endif
}

/// The same for a loop over keys. Wide keys are rare and gain little, so theirs is compiled once.
template <int KeyWords, class Kernel>
auto run_on_keys(const Kernel& kernel) {
  if constexpr (KeyWords <= 2) {
    return run_with_best_instructions(kernel);
  } else {
    return kernel();
  }
}

}  // namespace levelsmith
