#include "games/snakebird/search/events.hpp"

#include <algorithm>
#include <utility>

#include "games/snakebird/rules/rules.hpp"

namespace levelsmith::snakebird {
namespace {

/// Plays a move by the rules, and tells what happened from the positions on the way to rest.
template <SizeClass Class>
class EventWatcher {
  using Position = snakebird::Position<Class>;
  using Cells = typename Position::Cells;

 public:
  EventWatcher(const Board& board, const KeyLayout& layout)
      : rules_(board, layout), terrain_(board), things_(layout.birds + layout.blocks) {}

  Events operator()(StateKey from, int move) {
    typename Rules<Class>::Key key;
    std::copy_n(from.begin(), std::min(from.size(), key.words.size()), key.words.begin());
    rules_.unpack(key, start_);
    const int bird = move / 4;
    Events events = 0;
    bool is_first_frame = true;
    const Step step =
        rules_.step(start_, bird, static_cast<Direction>(move % 4), end_, [&](const Position& frame) {
          events |= std::exchange(is_first_frame, false) ? pushes(bird, frame) : drops_or_jumps(frame);
          for (int thing = 0; thing < thing_count(); ++thing) last_[thing] = frame.things[thing];
        });
    if (end_.fruit != start_.fruit) events |= event::eat;
    if (step.outcome != Outcome::playing) return events;
    if (bird_holds_a_block()) events |= event::carry;
    if (end_.fruit.any() && !holds_every_bird(terrain_.above(terrain_.solid), true)) {
      events |= event::rest_on_fruit;
    }
    if (actor_count() > 1 && !holds_every_bird(end_.perches, false)) events |= event::teamwork;
    return events;
  }

 private:
  [[nodiscard]] int actor_count() const { return rules_.actor_count(); }
  [[nodiscard]] int thing_count() const { return Class.bare ? Class.birds : things_; }

  [[nodiscard]] Events pushes(int bird, const Position& frame) const {
    Events events = 0;
    for (int thing = 0; thing < thing_count(); ++thing) {
      if (thing == bird || frame.things[thing].anchor == start_.things[thing].anchor) continue;
      events |= thing < actor_count() ? event::push | event::teamwork : event::push;
    }
    return events;
  }

  /// Between two portals that lie one right above the other, a jump looks like a drop, and proves neither.
  [[nodiscard]] Events drops_or_jumps(const Position& frame) const {
    Events events = 0;
    for (int thing = 0; thing < thing_count(); ++thing) {
      const int shift = frame.things[thing].anchor - last_[thing].anchor;
      if (!frame.present.contains(thing) || shift == 0) continue;
      const auto [upper, lower] = terrain_.portal_cells;
      if (shift != terrain_.size.cols) {
        events |= event::portal;
      } else if (thing < actor_count() && !(lower - upper == shift && last_[thing].cells.test(upper))) {
        events |= event::fall;
      }
    }
    return events;
  }

  [[nodiscard]] bool bird_holds_a_block() const {
    Cells birds;
    for (int bird = 0; bird < actor_count(); ++bird) birds |= end_.things[bird].cells;
    for (int block = actor_count(); block < thing_count(); ++block) {
      const Cells& cells = end_.things[block].cells;
      if (cells.intersects(terrain_.above(birds)) && !cells.intersects(end_.perches | terrain_.spike_tops))
        return true;
    }
    return false;
  }

  /// Whether the birds of the position at rest would stay up on these perches and what stands on them.
  [[nodiscard]] bool holds_every_bird(Cells perches, bool birds_hold) const {
    auto loose = end_.present;
    for (auto before = loose; loose.has_any_below(actor_count()); before = loose) {
      bool perches_grew = false;
      before.for_each([&](int thing) {
        const Cells& cells = end_.things[thing].cells;
        const bool is_bird = thing < actor_count();
        if (!cells.intersects(perches) && (is_bird || !cells.intersects(terrain_.spike_tops))) return;
        loose.toggle(thing);
        if (is_bird && !birds_hold) return;
        perches |= terrain_.above(cells);
        perches_grew = true;
      });
      if (!perches_grew) break;
    }
    return !loose.has_any_below(actor_count());
  }

  Rules<Class> rules_;
  Terrain<Class> terrain_;
  int things_;
  Position start_;
  Position end_;
  decltype(Position::things) last_{};
};

}  // namespace

EventFinder event_finder(const Board& board, const KeyLayout& layout) {
  return with_first_fit<SizeClass{.board_words = 2}, large_class, largest_class>(
      layout, [&]<SizeClass Class>() { return EventFinder(EventWatcher<Class>(board, layout)); });
}

}  // namespace levelsmith::snakebird
