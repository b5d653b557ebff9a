#include "games/snakebird/fast_path/batch.hpp"

namespace levelsmith::snakebird {

std::size_t expand_avx512(const Batches& job) {
  return expand_batches<register_lanes>(job);
}

}  // namespace levelsmith::snakebird
