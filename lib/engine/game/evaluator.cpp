#include "engine/game/evaluator.hpp"

#include "engine/game/outlook.hpp"

namespace levelsmith {

void Evaluator::guide(const std::uint64_t* keys, std::size_t words, std::size_t count,
                      Outlook* outlooks) const {
  std::vector<std::uint32_t> looks(count);
  evaluate(keys, words, looks);
  for (const std::uint32_t look : looks) *outlooks++ = {look, look};
}

}  // namespace levelsmith
