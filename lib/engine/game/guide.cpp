#include "engine/game/guide.hpp"

#include <bit>

namespace levelsmith {

std::unique_ptr<Guide> Evaluator::guide() const {
  return std::make_unique<Guide>(*this);
}

Guide::Outlook Guide::outlook(StateKey state) {
  std::uint32_t look = 0;
  evaluator_.evaluate(state.data(), state.size(), {&look, 1});
  return {look, look};
}

void Guide::add_facts(StateKey from, StateKey to, std::vector<std::uint32_t>& facts) {
  constexpr std::uint64_t byte = 0xff;
  for (std::size_t word = 0; word < to.size(); ++word) {
    for (std::uint64_t changed = from[word] ^ to[word]; changed != 0;) {
      const int shift = std::countr_zero(changed) & ~7;
      facts.push_back(
          static_cast<std::uint32_t>((word * word_bits + shift) << 5 | (to[word] >> shift & byte)));
      changed &= ~(byte << shift);
    }
  }
}

}  // namespace levelsmith
