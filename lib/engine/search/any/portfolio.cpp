// Several best-first searches take turns on one table of states, so that each goes on from what the others
// have found, and no state is expanded twice. Only states that the game's bound proves hopeless are dropped,
// so a search that runs out of states has proved the level unsolvable.
#include "engine/search/any/portfolio.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <utility>

#include "engine/core/random.hpp"
#include "engine/game/guide.hpp"
#include "engine/game/heuristic.hpp"
#include "engine/search/any/open_list.hpp"
#include "engine/search/any/state_space.hpp"

namespace levelsmith {
namespace {

/// How often each fact has been made true at each stage. Facts may share a count, which only blurs it.
class NoveltyCounts {
 public:
  static constexpr std::size_t size = std::size_t{1} << 19;

  /// Counts the facts. 0 if one is new at this stage, and one more for each doubling of the rarest.
  std::uint32_t rank(std::uint32_t stage, std::span<const std::uint32_t> facts) {
    std::uint16_t least = UINT16_MAX;
    for (const std::uint32_t fact : facts) {
      std::uint16_t& count = counts_[scramble(std::uint64_t{stage} << 32 | fact) % size];
      least = std::min(least, count);
      if (count < UINT16_MAX) ++count;
    }
    return std::bit_width(least);
  }

 private:
  std::vector<std::uint16_t> counts_ = std::vector<std::uint16_t>(size);
};

class Portfolio {
 public:
  Portfolio(const Game& game, const Board& board, const AnyExpander& rules, const Heuristic* bound,
            const Budget& budget)
      : game_(game),
        board_(board),
        bound_(bound),
        budget_(budget),
        space_(rules, game.play(board)->state_key().size()) {}

  Answer run() {
    nodes_.push_back({.stage = judge(0).guide->outlook(space_.key(0)).stage});
    take(0);
    for (choose(); !batch_.empty(); choose()) {
      const std::vector<std::uint32_t> states = std::exchange(batch_, {});
      const std::uint32_t known = space_.size();
      const StateSpace::Expansion* const found = space_.expand(states, budget_);
      if (found == nullptr) return {.status = Status::over_budget, .reached = progress()};
      const auto winner = std::ranges::find_if(found->moves, &MoveSets::winning);
      if (winner != found->moves.end())
        return found_answer(moves_to(states[winner - found->moves.begin()]), progress());
      if (space_.exceeds(budget_, bytes_per_state))
        return {.status = Status::over_budget, .reached = progress()};
      list_arrivals(states, *found, known);
      judge_arrivals();
      if (budget_.on_progress) budget_.on_progress(progress());
    }
    return {.status = Status::unsolvable, .reached = progress()};
  }

 private:
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t stage = 0;
    /// The moves on the way here, other than walks, that led to no better stage.
    std::uint16_t setbacks = 0;
    /// It has been expanded, is about to be, or is hopeless.
    bool is_closed = false;
  };

  struct Arrival {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    bool is_new = false;
    bool is_hopeless = false;
    /// Where its facts end among its judge's.
    std::size_t facts_end = 0;
    Guide::Outlook outlook;
  };

  /// Sizes up one slice of the arrivals.
  struct Judge {
    std::unique_ptr<Evaluator> evaluator;
    std::unique_ptr<Guide> guide;
    std::vector<std::uint32_t> facts;
  };

  static constexpr std::size_t list_count = 4;
  static constexpr std::size_t most_slices = 16;
  static constexpr std::size_t bytes_per_state = sizeof(Node) + list_count * OpenList::bytes_per_state;

  [[nodiscard]] SearchProgress progress() const {
    return {std::max(1, least_moves(0)), space_.size(), space_.bytes(bytes_per_state)};
  }

  [[nodiscard]] int least_moves(std::uint32_t state) const {
    const StateKey key = space_.key(state);
    std::uint8_t moves = 1;
    if (bound_ != nullptr) bound_->estimate(key.data(), static_cast<int>(key.size()), {&moves, 1});
    return moves;
  }

  Judge& judge(std::size_t slice) {
    Judge& judge = judges_[slice];
    if (!judge.evaluator) {
      judge.evaluator = game_.evaluator(board_);
      judge.guide = judge.evaluator->guide();
    }
    return judge;
  }

  /// A young search takes few states at a time, to stay greedy; an old one many, to keep threads busy.
  [[nodiscard]] std::size_t slices() const {
    return std::min<std::size_t>(1 + space_.size() / 20'000, most_slices);
  }

  void take(std::uint32_t state) {
    nodes_[state].is_closed = true;
    walks_.push_back(state);
  }

  void choose() {
    const std::size_t wanted =
        std::min<std::size_t>(1 + space_.size() / 128, slices() * space_.slice_states());
    const auto is_open = [&](std::uint32_t state) { return !nodes_[state].is_closed; };
    while (walks_.size() < wanted) {
      const std::optional<std::uint32_t> state = lists_[turn_++ % list_count].pop(is_open);
      // Every list holds every open state.
      if (!state) break;
      take(*state);
    }
    const auto end = walks_.begin() + static_cast<std::ptrdiff_t>(std::min(wanted, walks_.size()));
    batch_.assign(walks_.begin(), end);
    walks_.erase(walks_.begin(), end);
  }

  void list_arrivals(std::span<const std::uint32_t> states, const StateSpace::Expansion& found,
                     std::uint32_t known) {
    arrivals_.clear();
    auto to = found.successors.begin();
    for (std::size_t i = 0; i < states.size(); ++i) {
      for (int moves = count_bits(found.moves[i].playing); moves > 0; --moves, ++to) {
        const bool is_new = *to == known;
        if (is_new) {
          ++known;
          Node node = nodes_[states[i]];
          node.parent = states[i];
          node.is_closed = false;
          nodes_.push_back(node);
        }
        // A walk goes on through a state that waits in the lists.
        if (is_new || (has_walks_ && !nodes_[*to].is_closed)) arrivals_.push_back({states[i], *to, is_new});
      }
    }
  }

  void judge_arrivals() {
    const std::size_t count = slices();
    const auto part = [&](std::size_t slice) {
      return std::span(arrivals_.data() + arrivals_.size() * slice / count,
                       arrivals_.data() + arrivals_.size() * (slice + 1) / count);
    };
    for_each_slice(count, [&](std::size_t slice) {
      Judge& own = judge(slice);
      own.facts.clear();
      for (Arrival& arrival : part(slice)) {
        const std::size_t before = own.facts.size();
        own.guide->add_facts(space_.key(arrival.from), space_.key(arrival.to), own.facts);
        arrival.facts_end = own.facts.size();
        if (!arrival.is_new || arrival.facts_end == before) continue;
        arrival.is_hopeless = least_moves(arrival.to) == Heuristic::hopeless;
        if (!arrival.is_hopeless) arrival.outlook = own.guide->outlook(space_.key(arrival.to));
      }
    });
    for (std::size_t slice = 0; slice < count; ++slice) {
      const std::uint32_t* const facts = judges_[slice].facts.data();
      std::size_t first = 0;
      for (const Arrival& arrival : part(slice))
        admit(arrival, {facts + std::exchange(first, arrival.facts_end), facts + arrival.facts_end});
    }
  }

  void admit(const Arrival& arrival, std::span<const std::uint32_t> facts) {
    Node& node = nodes_[arrival.to];
    node.is_closed |= arrival.is_hopeless;
    if (node.is_closed) return;
    if (facts.empty()) {
      has_walks_ = true;
      return take(arrival.to);
    }
    if (!arrival.is_new) return;
    const auto [distance, stage] = arrival.outlook;
    if (stage >= node.stage && node.setbacks < UINT16_MAX) ++node.setbacks;
    node.stage = stage;
    const std::uint32_t novelty = novelty_.rank(stage, facts);
    constexpr std::uint32_t farthest = (1U << 24) - 1;
    // The greedy search, and the same with novel states first.
    lists_[0].push(0, distance, arrival.to);
    lists_[1].push(0, novelty << 24 | std::min(distance, farthest), arrival.to);
    // Every stage has its turn in these, as a state that looks good may be lost already.
    lists_[2].push(stage, novelty, arrival.to);
    lists_[3].push(stage, node.setbacks, arrival.to);
  }

  Moves moves_to(std::uint32_t winner) {
    std::vector<std::uint32_t> path;
    for (std::uint32_t state = winner; state != 0; state = nodes_[state].parent) path.push_back(state);
    const std::unique_ptr<Playthrough> playthrough = game_.play(board_);
    Moves moves;
    for (; !path.empty(); path.pop_back())
      judge(0).evaluator->follow(*playthrough, space_.key(path.back()), moves);
    judge(0).evaluator->follow(*playthrough, {}, moves);
    return moves;
  }

  const Game& game_;
  const Board& board_;
  const Heuristic* bound_;
  const Budget& budget_;
  StateSpace space_;
  Buffer<Node> nodes_;
  std::array<OpenList, list_count> lists_;
  std::size_t turn_ = 0;
  NoveltyCounts novelty_;
  std::array<Judge, most_slices> judges_;
  /// The states that are expanded before any more are taken from the lists.
  std::deque<std::uint32_t> walks_;
  std::vector<std::uint32_t> batch_;
  std::vector<Arrival> arrivals_;
  bool has_walks_ = false;
};

}  // namespace

Answer search_portfolio(const Game& game, const Board& board, const Budget& budget) {
  std::unique_ptr<AnyExpander> rules = game.decision_expander(board);
  const std::unique_ptr<Heuristic> bound = rules ? nullptr : game.heuristic(board);
  if (!rules) rules = game.expander(board);
  if (rules->is_too_wide) return {.status = Status::over_budget, .reached = {1}};
  try {
    return Portfolio(game, board, *rules, bound.get(), budget).run();
  } catch (const std::bad_alloc&) {
    return {.status = Status::over_budget, .reached = {1}};
  }
}

}  // namespace levelsmith
