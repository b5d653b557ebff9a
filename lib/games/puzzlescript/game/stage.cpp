#include "games/puzzlescript/game/stage.hpp"

namespace levelsmith::puzzlescript {

Stage::Stage(const Rulebook& rules, Board written, Position position, bool is_started)
    : board(std::move(written)), rules_(rules) {
  Interpreter interpreter(rules);
  const Ending ending = is_started ? Ending{} : interpreter.start(position);
  start = std::make_shared<Visit>(Visit{std::move(position), ending, true});
  matched_at_start = interpreter.matched();
}

const std::shared_ptr<const Program>& Stage::program() const {
  const std::scoped_lock lock(mutex_);
  if (program_ == nullptr) {
    auto program = std::make_shared<Program>(rules_, start->position);
    const Ending::Kind kind = start->ending.kind;
    if (kind != Ending::Kind::playing)
      program->opening = kind == Ending::Kind::won ? Outcome::won : Outcome::lost;
    program_ = std::move(program);
  }
  return program_;
}

std::shared_ptr<const Visit> Stage::press(Interpreter& interpreter, const std::shared_ptr<const Visit>& from,
                                          Way key) const {
  if (start->ending.kind != Ending::Kind::playing) return start;
  const std::pair move(from.get(), key);
  if (from->is_kept) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = visits_.find(move); known != visits_.end()) return known->second;
  }
  auto visit = std::make_shared<Visit>(Visit{from->position, {}, false});
  visit->ending = interpreter.press(visit->position, key);
  constexpr std::size_t most_values = 4'000'000;
  const std::scoped_lock lock(mutex_);
  if (!from->is_kept || visits_.size() * (from->position.values.size() + 100) > most_values) return visit;
  visit->is_kept = true;
  return visits_.emplace(move, std::move(visit)).first->second;
}

}  // namespace levelsmith::puzzlescript
