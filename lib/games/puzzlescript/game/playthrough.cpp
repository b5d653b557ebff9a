#include "engine/game/playthrough.hpp"

#include <algorithm>
#include <stdexcept>

#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

Step step_for(Ending::Kind kind) {
  switch (kind) {
    case Ending::Kind::playing:
      return {};
    case Ending::Kind::won:
      return {Outcome::won, {}};
    case Ending::Kind::unchanged:
      return {Outcome::refused, "it changes nothing"};
    case Ending::Kind::cancelled:
      return {Outcome::refused, "the rules cancel it"};
    case Ending::Kind::restarted:
      return {Outcome::lost, "a rule restarts the level"};
    case Ending::Kind::endless:
      break;
  }
  return {Outcome::lost, "'again' never ends"};
}

class ScriptPlaythrough final : public Playthrough {
 public:
  ScriptPlaythrough(const ScriptGame& game, const Board& board)
      : game_(game), stage_(game.stage(board)), interpreter_(game.rules()), now_(stage_->start) {
    interpreter_.resume(now_->position);
  }

  Step play(Move move, std::vector<Board>* frames) override {
    if (has_won_) return {Outcome::refused, "the level is already won"};
    if (move.actor != 0 || move.control >= std::ssize(game_.about().controls)) {
      return {Outcome::refused, "the game has no such move"};
    }
    const Way key = control_keys[move.control];
    std::shared_ptr<const Visit> next = stage_->press(interpreter_, now_, key);
    const Step step = step_for(next->ending.kind);
    if (frames != nullptr && step.outcome != Outcome::refused) add_frames(key, *frames);
    if (step.outcome == Outcome::playing || step.outcome == Outcome::won) now_ = std::move(next);
    has_won_ = step.outcome == Outcome::won;
    return step;
  }

  [[nodiscard]] Board position() const override {
    return now_->position == stage_->start->position ? stage_->board : game_.cast().board_of(now_->position);
  }

  [[nodiscard]] std::vector<std::uint64_t> state_key() const override { return key_of(now_->position); }

  Move follow(StateKey next) override {
    for (int control = 0; control < std::ssize(game_.about().controls); ++control) {
      std::shared_ptr<const Visit> visit = stage_->press(interpreter_, now_, control_keys[control]);
      if (visit->ending.kind != (next.empty() ? Ending::Kind::won : Ending::Kind::playing)) continue;
      if (!next.empty() && key_of(visit->position) != resized(next)) continue;
      now_ = std::move(visit);
      has_won_ = next.empty();
      return {0, control};
    }
    throw std::logic_error("no move leads to the next state of a path");
  }

  void jump_to(StateKey state) override {
    now_ = std::make_shared<Visit>(Visit{stage_->program()->unpack(resized(state).data()), {}, false});
    has_won_ = false;
  }

  [[nodiscard]] StateView view_of(StateKey state) const override {
    const Position position = stage_->program()->unpack(resized(state).data());
    for (int y = 0; y < position.height; ++y) {
      for (int x = 0; x < position.width; ++x) {
        if (position.holds(position.cell(x, y), game_.script().player)) return {.heads = {Cell{y, x}}};
      }
    }
    return {.heads = {Cell{}}};
  }

 private:
  /// A search may hold the same key in more words, which are zero.
  [[nodiscard]] std::vector<std::uint64_t> resized(StateKey state) const {
    std::vector<std::uint64_t> key(std::max(1, (stage_->program()->key_bits + word_bits - 1) / word_bits));
    std::copy_n(state.begin(), std::min(state.size(), key.size()), key.begin());
    return key;
  }

  [[nodiscard]] std::vector<std::uint64_t> key_of(const Position& position) const {
    std::vector<std::uint64_t> key = resized({});
    stage_->program()->pack(position, key.data());
    return key;
  }

  void add_frames(Way key, std::vector<Board>& frames) {
    Position position = now_->position;
    std::vector<Position> turns;
    if (stage_->start->ending.kind == Ending::Kind::playing) interpreter_.press(position, key, &turns);
    // Of a very long `again`, the start and the end are enough to watch.
    constexpr std::ptrdiff_t most_frames = 200;
    if (std::ssize(turns) > most_frames) turns.erase(turns.begin() + most_frames - 1, turns.end() - 1);
    if (turns.empty()) turns.push_back(std::move(position));
    for (const Position& turn : turns) frames.push_back(game_.cast().board_of(turn));
  }

  const ScriptGame& game_;
  std::shared_ptr<const Stage> stage_;
  Interpreter interpreter_;
  std::shared_ptr<const Visit> now_;
  bool has_won_ = false;
};

}  // namespace

std::unique_ptr<Playthrough> ScriptGame::play(const Board& board) const {
  return std::make_unique<ScriptPlaythrough>(*this, board);
}

}  // namespace levelsmith::puzzlescript
