#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/game/playthrough.hpp"
#include "engine/game/rules.hpp"

namespace levelsmith {

/// What rules add so that people can play by them.
template <class R>
concept PlayableRules = Rules<R> && requires(const R rules, const Board board, const typename R::Key key,
                                             typename R::Position position, int actor, ControlOf<R> control) {
  // The `Move::actor` of one of the starting position's actors.
  { rules.actor_id(board, actor) } -> std::same_as<int>;
  { rules.board_of(board, position) } -> std::same_as<Board>;
  { rules.view_of(key) } -> std::same_as<StateView>;
  // Why a control is not open.
  { rules.obstacle(position, actor, control) } -> std::same_as<std::string_view>;
  rules.step(position, actor, control, position, Unwatched{});
};

/// `Game::play`, from a class of rules.
template <PlayableRules R>
class RuledPlaythrough final : public Playthrough {
 public:
  template <class... Options>
  explicit RuledPlaythrough(Board board, Options... options)
      : board_(std::move(board)), rules_(board_, options...), position_(rules_.start()) {}

  Step play(Move move, std::vector<Board>* frames) override {
    if (won_) return {Outcome::refused, "the level is already won"};
    for (int actor = 0; actor < rules_.actor_count(); ++actor) {
      if (rules_.actor_id(board_, actor) != move.actor) continue;
      const Step step = attempt(actor, move.control, frames);
      if (step.outcome == Outcome::playing || step.outcome == Outcome::won) accept(step);
      return step;
    }
    return {Outcome::refused, "the piece that it moves is not on the board"};
  }

  [[nodiscard]] Board position() const override { return rules_.board_of(board_, position_); }

  [[nodiscard]] std::vector<std::uint64_t> state_key() const override {
    const Key key = rules_.pack(position_);
    return {key.words.begin(), key.words.begin() + (rules_.key_bits() + word_bits - 1) / word_bits};
  }

  Move follow(StateKey next) override {
    const Outcome wanted = next.empty() ? Outcome::won : Outcome::playing;
    const Key key = key_of(next);
    for (int actor = 0; actor < rules_.actor_count(); ++actor) {
      for (int control = 0; control < control_count_of<R>; ++control) {
        const Step step = attempt(actor, control, nullptr);
        if (step.outcome != wanted || (!next.empty() && rules_.pack(next_) != key)) continue;
        accept(step);
        return {rules_.actor_id(board_, actor), control};
      }
    }
    throw std::logic_error("no move leads to the next state of a path");
  }

  void jump_to(StateKey state) override {
    rules_.unpack(key_of(state), position_);
    won_ = false;
  }

  [[nodiscard]] StateView view_of(StateKey state) const override { return rules_.view_of(key_of(state)); }

 private:
  using Key = typename R::Key;
  using Position = typename R::Position;

  /// A search may hold the same key in more or fewer words; the ones that differ are zero.
  static Key key_of(StateKey words) {
    Key key;
    std::copy_n(words.begin(), std::min(words.size(), key.words.size()), key.words.begin());
    return key;
  }

  Step attempt(int actor, int place, std::vector<Board>* frames) {
    const auto control = static_cast<ControlOf<R>>(place);
    if (((rules_.open_controls(position_, actor) >> place) & 1) == 0) {
      return {Outcome::refused, rules_.obstacle(position_, actor, control)};
    }
    return rules_.step(position_, actor, control, next_, [&](const Position& seen) {
      if (frames != nullptr) frames->push_back(rules_.board_of(board_, seen));
    });
  }

  void accept(Step step) {
    position_ = next_;
    won_ = step.outcome == Outcome::won;
  }

  Board board_;
  R rules_;
  Position position_;
  Position next_{};
  bool won_ = false;
};

}  // namespace levelsmith
