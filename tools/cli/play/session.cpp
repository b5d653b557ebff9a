#include "cli/play/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/game/notation.hpp"
#include "engine/search/any_win.hpp"
#include "formats/write/level_file.hpp"

namespace levelsmith::cli {

Session::Session(FoundLevel found, Budget budget)
    : level_(std::move(found.level)), budget_(std::move(budget)) {
  rewind_to(0);
  selected_ = actors().front().id;
  // Par is worth a moment's search, but no wait.
  Budget glance = budget_.started();
  glance.max_states = std::min<std::uint64_t>(glance.max_states, 200'000);
  const Answer answer =
      found.rating ? found.rating->answer : solver_.solve(*level_.game, level_.board, glance);
  if (has_win(answer.status)) {
    if (answer.status == Status::solved) par_ = answer.moves.size();
    learn(level_.board, answer.moves);
  } else if (level_.given_solution && replay(*level_.game, level_.board, *level_.given_solution).wins()) {
    learn(level_.board, *level_.given_solution);
  }
  if (answer.status == Status::unsolvable) message_ = "This level cannot be won.";
}

std::vector<Board> Session::move(int control) {
  if (won_) return {};
  std::vector<Board> frames;
  const Step step = playthrough_->play({selected_, control}, &frames);
  if (step.outcome == Outcome::refused || step.outcome == Outcome::lost) {
    message_ =
        fmt::format("{}: {}.", step.outcome == Outcome::lost ? "That loses, so it is taken back" : "Blocked",
                    step.reason);
    return frames;
  }
  moves_.emplace_back(selected_, control);
  won_ = step.outcome == Outcome::won;
  if (!won_ && !mover()) selected_ = actors().front().id;
  message_ = won_ ? fmt::format("Solved in {}{}", counted(moves_.size(), "move"),
                                par_ == moves_.size() ? ", the fewest possible!" : "!")
                  : "";
  frames.pop_back();
  return frames;
}

void Session::undo() {
  if (!moves_.empty()) rewind_to(moves_.size() - 1);
}

void Session::restart() {
  rewind_to(0);
}

void Session::hint() {
  if (won_) return;
  const Board board = position();
  Status status = Status::solved;
  if (!known_moves_.contains(position_key(board))) {
    const Answer answer = best_answer(solver_, *level_.game, board, budget_.started(), Want::moves);
    status = answer.status;
    if (has_win(status)) learn(board, answer.moves);
    if (status == Status::solved && moves_.empty()) par_ = answer.moves.size();
  }
  if (has_win(status)) {
    const Move next = known_moves_.at(position_key(board));
    selected_ = next.actor;
    message_ = fmt::format("Hint: {} {}{}{}.", next.step() ? "move" : "press", mover_name(),
                           mover_name().empty() ? "" : " ", level_.game->about().controls[next.control].name);
    return;
  }
  message_ = status == Status::unsolvable ? "There is no way to win from here"
                                          : "The search for a hint went over budget";
  const std::size_t undos = undos_to_known_position();
  message_ += undos == 0 ? "." : fmt::format("; undo {}.", counted(undos, "move"));
}

void Session::select_next() {
  const std::vector<Element> all = actors();
  if (all.empty()) return;
  const auto next = std::ranges::upper_bound(all, selected_, {}, &Element::id);
  selected_ = (next == all.end() ? all.front() : *next).id;
}

void Session::select(std::size_t place) {
  const std::vector<Element> first = level_.game->inspector().actors(level_.board);
  if (place < first.size() && std::ranges::count(actors(), first[place].id, &Element::id) > 0)
    selected_ = first[place].id;
}

std::optional<Element> Session::mover() const {
  const std::vector<Element> all = actors();
  const auto found = std::ranges::find(all, selected_, &Element::id);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::string Session::mover_name() const {
  if (level_.game->inspector().actors(level_.board).size() == 1) return {};
  return level_.game->notation().actor_name(level_.board, selected_);
}

std::vector<Element> Session::actors() const {
  return level_.game->inspector().actors(position());
}

void Session::rewind_to(std::size_t count) {
  if (count < moves_.size()) selected_ = moves_[count].actor;
  moves_.resize(count);
  playthrough_ = level_.game->play(level_.board);
  for (const Move move : moves_) playthrough_->play(move);
  won_ = false;
  message_.clear();
}

void Session::learn(const Board& from, const Moves& solution) {
  const auto playthrough = level_.game->play(from);
  // Where a solution passes a position twice, the later move is kept, so that hints never go in circles.
  for (const Move move : solution) {
    known_moves_[position_key(playthrough->position())] = move;
    if (playthrough->play(move).outcome != Outcome::playing) return;
  }
}

std::string Session::position_key(const Board& board) const {
  return board_text(*level_.game, board);
}

std::size_t Session::undos_to_known_position() const {
  const auto playthrough = level_.game->play(level_.board);
  std::size_t undos = 0;
  for (std::size_t done = 0; done < moves_.size(); ++done) {
    if (known_moves_.contains(position_key(playthrough->position()))) undos = moves_.size() - done;
    playthrough->play(moves_[done]);
  }
  return undos;
}

}  // namespace levelsmith::cli
