#include "games/puzzlescript/fast/expander.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace levelsmith::puzzlescript {
namespace {

/// Lends each caller a machine of its own.
class MachinePool {
 public:
  MachinePool(std::shared_ptr<const Program> program, Sightings* sightings)
      : program_(std::move(program)), sightings_(sightings) {}

  std::size_t expand(const std::uint64_t* states, std::size_t count, std::size_t key_words, MoveSets* sets,
                     std::uint64_t* successors) {
    std::unique_ptr<Machine> machine = take();
    std::size_t total = 0;
    try {
      total = machine->expand(states, count, key_words, sets, successors);
    } catch (const ScriptError& error) {
      const std::scoped_lock lock(mutex_);
      if (sightings_ != nullptr) sightings_->refusal = error.mistake;
      throw;
    }
    const std::scoped_lock lock(mutex_);
    if (sightings_ != nullptr) machine->add_to(*sightings_);
    idle_.push_back(std::move(machine));
    return total;
  }

 private:
  std::unique_ptr<Machine> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return make_machine(*program_);
    std::unique_ptr<Machine> machine = std::move(idle_.back());
    idle_.pop_back();
    return machine;
  }

  std::shared_ptr<const Program> program_;
  Sightings* sightings_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Machine>> idle_;
};

template <int KeyWords>
class ProgramExpander final : public Expander<KeyWords> {
 public:
  using typename Expander<KeyWords>::Key;
  using typename Expander<KeyWords>::Totals;

  ProgramExpander(const std::shared_ptr<const Program>& program, Sightings* sightings)
      : Expander<KeyWords>({}, program->has_action ? 5 : 4), machines_(program, sightings) {
    this->batch_states = states_at_once(program->has_action);
    this->is_too_wide = program->key_bits > Key::capacity;
    if (!this->is_too_wide) program->pack(program->start, this->start.words.data());
  }

  Totals expand(std::span<const Key> states, MoveSets* sets, Key* successors) const override {
    if (states.empty()) return {};
    const std::size_t total = machines_.expand(states.front().words.data(), states.size(), KeyWords, sets,
                                               successors->words.data());
    return {total, std::any_of(sets, sets + states.size(),
                               [](const MoveSets& moves) { return moves.winning != 0; })};
  }

 private:
  mutable MachinePool machines_;
};

}  // namespace

std::unique_ptr<AnyExpander> make_expander(const std::shared_ptr<const Program>& program,
                                           Sightings* sightings) {
  const int words = (program->key_bits + word_bits - 1) / word_bits;
  if (words <= 1) return std::make_unique<ProgramExpander<1>>(program, sightings);
  if (words <= 2) return std::make_unique<ProgramExpander<2>>(program, sightings);
  if (words <= 6) return std::make_unique<ProgramExpander<6>>(program, sightings);
  if (words <= 24) return std::make_unique<ProgramExpander<24>>(program, sightings);
  if (words <= 96) return std::make_unique<ProgramExpander<96>>(program, sightings);
  return std::make_unique<ProgramExpander<1056>>(program, sightings);
}

}  // namespace levelsmith::puzzlescript
