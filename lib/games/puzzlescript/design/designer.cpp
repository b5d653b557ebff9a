#include "engine/game/designer.hpp"

#include <mutex>

#include "engine/game/inspector.hpp"
#include "engine/game/walking.hpp"
#include "engine/graph/state_graph.hpp"
#include "engine/search/solver.hpp"
#include "games/puzzlescript/design/editor.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Makes levels by letting one of the file's own drift, an edit at a time, until little of it is left.
class ScriptDesigner final : public Designer {
 public:
  explicit ScriptDesigner(const ScriptGame& game) : Designer(game), game_(game) {}

  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    close_range(spec.hazards, "--hazards", {0, 0}, {0, 0});
    std::call_once(has_measured_, [this] { measure_models(); });
    Random fixed(0);
    const Model& model = pick_model(spec, purpose, purpose.random != nullptr ? *purpose.random : fixed);
    spec.model = model.level;
    spec.model_states = model.states;
    if (spec.is_size_unasked) {
      // A level that is too large to rate, or to teach by, gives a smaller one.
      Size size = habits().levels[model.level].size;
      const int longest = purpose.is_lesson ? 7 : model.states == 0 ? 9 : max_level_side;
      if (purpose.random == nullptr || purpose.random->chance(0.7))
        size = {std::min(size.rows, longest), std::min(size.cols, longest)};
      spec.free = FreeCells(size);
    }
    int pieces = 2;
    for (const auto& [item, range] : spec.item_counts) pieces += range.low.value_or(0);
    require_room(spec, spec.is_size_unasked || spec.start ? max_level_side : longest_side, pieces);
    for (const std::string_view tag : purpose.tags) ask_for_objects_of(tag, spec);
    return {.branching = static_cast<double>(game_.about().controls.size()),
            .usual_states = std::max<std::uint64_t>(20'000, 2 * model.states),
            .usual_length = usual_length_};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    const Sketch& model = habits().levels[spec.model.value_or(0)];
    Sketch sketch = resized(habits(), model, spec.size(), random);
    if (spec.start) keep_locked_cells(spec, sketch);
    const bool is_whole = sketch.cells == model.cells && spec.model_states > 0;
    SketchEditor editor(habits(), spec.free, random, sketch);
    for (int item = 0; item < std::ssize(habits().kinds) && !is_whole; ++item) {
      const Habits::Kind& kind = habits().kinds[item];
      if (kind.is_terrain) continue;
      // A bundle is as large as its first item is left, and has one at least.
      const int wanted = kind.has_fixed_count
                             ? model.count(item)
                             : std::max(sketch.count(kind.bundle.front()), std::min(1, model.count(item)));
      bring_within(editor, sketch, item, {wanted, wanted});
    }
    for (const auto& [item, range] : spec.item_counts) {
      for (const int member : habits().kinds[item].bundle) bring_within(editor, sketch, member, range);
    }
    for (int edits = is_whole && sketch.cells == model.cells ? 0 : random.below(spec.size().area());
         edits > 0; --edits) {
      Sketch edited = sketch;
      if (SketchEditor(habits(), spec.free, random, edited).edit() &&
          (habits().allows(edited) || !habits().allows(sketch)))
        sketch = std::move(edited);
    }
    board = sketch.board(empty_tile());
    return drift(spec, random, board) && fits(spec, board);
  }

  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    return edit(spec, random, board) && (spec.start || is_new(board));
  }

  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    return is_sound(spec, Sketch(board), board) && (spec.start || is_new(board));
  }

  [[nodiscard]] std::uint64_t work_of_search(const SearchProgress& reached) const override {
    return reached.states + 1'200 + 20 * game_.script().rule_lines.size();
  }

  [[nodiscard]] bool is_scenery(const Board& board, const Piece& piece) const override {
    const Habits::Kind& kind = habits().kinds[piece.type];
    const Part& part = game_.essence().parts[game_.cast().object_of(piece.type)];
    return kind.is_terrain ||
           (part.is_player && std::ranges::count(board.pieces, piece.type, &Piece::type) == 1) ||
           (kind.has_fixed_count && part.is_player);
  }

  /// Pieces count a little, and terrain by how ragged it is.
  [[nodiscard]] int clutter(const Board& board) const override {
    Board shapes{board.size, std::string(board.size.area(), ' ')};
    int pieces = 0;
    const Sketch sketch(board);
    for (int index = 0; index < board.size.area(); ++index) {
      const bool is_terrain = habits().is_terrain(sketch.cells[index]);
      pieces += is_terrain ? 0 : 1;
      if (is_terrain && sketch.cells[index] != habits().floor) shapes.tiles[index] = '#';
    }
    return count_ragged_edges(shapes, "#") / 2 + 3 * pieces;
  }

  /// Pockets of bare floor inside the walls become more of the wall above them.
  [[nodiscard]] std::vector<Removable> removables(const Board& board) const override {
    const Sketch sketch(board);
    Board open{board.size, std::string(board.size.area(), '.')};
    for (const Piece& piece : board.pieces) {
      if (game_.essence().parts[game_.cast().object_of(piece.type)].is_wall)
        open.at(piece.cells.front()) = '#';
    }
    const auto is_bare = [&](Cell cell) {
      return sketch.at(cell) == habits().floor && !sketch.is_on_edge(cell);
    };
    std::vector<Removable> found;
    for (std::vector<Cell>& region : regions_of(open, ".")) {
      if (!std::ranges::all_of(region, is_bare)) continue;
      const Tile* const wall = tile_at(board, neighbour(std::ranges::min(region), Direction::up));
      if (wall != nullptr && wall->role == Role::wall)
        found.push_back({"sealed floor", std::move(region), wall->character});
    }
    return found;
  }

 private:
  static constexpr int longest_side = 100;
  static constexpr std::uint64_t most_model_states = 60'000;

  struct Model {
    std::size_t level = 0;
    /// 0 unless it is solved.
    int length = 0;
    /// 0 unless it is also small enough to rate.
    std::uint64_t states = 0;
  };

  [[nodiscard]] const Habits& habits() const {
    std::call_once(has_learnt_, [this] { habits_.emplace(game_); });
    return *habits_;
  }

  void measure_models() const {
    Solver solver;
    std::vector<int> lengths;
    for (std::size_t level = 0; level < habits().levels.size(); ++level) {
      const Board board = habits().levels[level].board(empty_tile());
      const Answer answer = solver.solve(game_, board, {.max_states = most_model_states}, Want::length);
      Model& model = models_.emplace_back(Model{level});
      if (answer.status != Status::solved) continue;
      lengths.push_back(model.length = answer.length);
      const StateGraph& graph = solver.explore(game_, board, {.max_states = most_model_states});
      if (graph.is_complete()) model.states = graph.state_count;
    }
    std::ranges::sort(lengths);
    if (!lengths.empty()) usual_length_ = lengths[lengths.size() / 2];
  }

  /// The best of a few: one with the objects that are asked for, long enough, and quick to search.
  const Model& pick_model(const BoardSpec& spec, const Purpose& purpose, Random& random) const {
    BoardSpec wanted{.item_counts = spec.item_counts};
    for (const std::string_view tag : purpose.tags) ask_for_objects_of(tag, wanted);
    const auto cost = [&](const Model& model) {
      double total = model.states > 0   ? static_cast<double>(model.states) + 2'000
                     : model.length > 0 ? 1e6
                                        : 1e7;
      const double share =
          std::max(1, model.length) / static_cast<double>(purpose.is_lesson ? 1 : usual_length_.value_or(1));
      if (share < 1) total *= 2 / (share * share);
      for (const auto& [item, range] : wanted.item_counts)
        total *= range.contains(habits().levels[model.level].count(item)) ? 1 : 20;
      return total;
    };
    const Model* best = &random.pick(models_);
    for (std::size_t tries = 1 + models_.size() / 2; tries > 0; --tries) {
      const Model& other = random.pick(models_);
      if (cost(other) < cost(*best)) best = &other;
    }
    return *best;
  }

  /// A level that needs a rule has to have the objects that the rule names, as far as levels can hold them.
  void ask_for_objects_of(std::string_view tag, BoardSpec& spec) const {
    const Script& script = game_.script();
    for (const Phase* phase : {&script.early, &script.late}) {
      for (const Group& group : *phase) {
        for (const Rule& rule : group.rules) {
          if (tag != "needs-" + script.rule_lines[rule.source].name) continue;
          for (const Pattern& pattern : rule.patterns) {
            for (const RuleCell& cell : pattern) ask_for_objects_in(cell, spec);
          }
          return;
        }
      }
    }
  }

  void ask_for_objects_in(const RuleCell& cell, BoardSpec& spec) const {
    for (const Test& test : cell.tests) {
      if (is_movement(test.slot) || test.allowed.count() != 1 || test.allowed.test(0)) continue;
      const int object = game_.script().layers[layer_of(test.slot)][test.allowed.width() - 2];
      const int item = game_.cast().item_of(object);
      const auto shows_it = [&](const Items& items) { return std::ranges::binary_search(items, item); };
      const auto is_bounded = [&](const auto& bound) { return bound.first == item; };
      if (!game_.essence().parts[object].is_player && std::ranges::any_of(habits().spellable, shows_it) &&
          std::ranges::none_of(spec.item_counts, is_bounded)) {
        spec.item_counts.emplace_back(item, Range<int>{1, std::nullopt});
      }
    }
  }

  static void keep_locked_cells(const BoardSpec& spec, Sketch& sketch) {
    const Sketch locked(*spec.start);
    for (int index = 0; index < sketch.size.area(); ++index) {
      if (!spec.free.contains(sketch.size.cell(index))) sketch.cells[index] = locked.cells[index];
    }
  }

  static void bring_within(SketchEditor& editor, const Sketch& sketch, int item, const Range<int>& range) {
    for (int count = sketch.count(item); count < range.low.value_or(0) && editor.add(item);) ++count;
    for (int count = sketch.count(item); count > range.high.value_or(count) && editor.remove(item);) --count;
  }

  [[nodiscard]] bool is_sound(const BoardSpec& spec, const Sketch& sketch, const Board& board) const {
    const auto is_within = [&](const auto& bound) {
      return bound.second.contains(sketch.count(bound.first));
    };
    return std::ranges::all_of(spec.item_counts, is_within) &&
           (spec.start_is_level || habits().allows(sketch)) && game_.inspector().inspect(board).empty();
  }

  bool edit(const BoardSpec& spec, Random& random, Board& board) const {
    Sketch sketch(board);
    if (!SketchEditor(habits(), spec.free, random, sketch).edit()) return false;
    board = sketch.board(empty_tile());
    return is_sound(spec, sketch, board);
  }

  /// Whether it differs from each of the file's levels in a good part of the cells.
  [[nodiscard]] bool is_new(const Board& board) const {
    const Sketch sketch(board);
    return std::ranges::none_of(habits().levels, [&](const Sketch& own) {
      int differences = 0;
      for (std::size_t index = 0; index < own.cells.size() && own.size == sketch.size; ++index)
        differences += own.cells[index] != sketch.cells[index] ? 1 : 0;
      return own.size == sketch.size && differences < std::clamp(own.size.area() / 8, 2, 10);
    });
  }

  /// Takes the edits that leave the level solvable, about as long and not much larger.
  bool drift(const BoardSpec& spec, Random& random, Board& board) const {
    if (!is_sound(spec, Sketch(board), board)) return false;
    Solver solver;
    const Budget budget{.max_states = std::max<std::uint64_t>(2'000, spec.model_states)};
    const int first = solver.solve(game_, board, budget, Want::length).length;
    constexpr int least_edits = 20;
    constexpr int most_tries = 300;
    // A large level gets only the edits that it takes to be new.
    constexpr std::uint64_t usual_work = 100'000;
    std::uint64_t work = 0;
    for (int tries = 0, taken = 0; first > 0 && tries < most_tries && !budget.stopped(); ++tries) {
      if ((taken >= least_edits || work > usual_work) && is_new(board)) break;
      Board edited = board;
      if (!edit(spec, random, edited)) continue;
      const Answer answer = solver.solve(game_, edited, budget, Want::length);
      work += answer.reached.states;
      if (4 * answer.length < 3 * first) continue;
      const StateGraph& graph = solver.explore(game_, edited, budget);
      work += graph.state_count;
      if (!graph.is_complete()) continue;
      board = std::move(edited);
      ++taken;
    }
    return true;
  }

  const ScriptGame& game_;
  // Both are found when they are first needed, as most commands do without.
  mutable std::once_flag has_learnt_;
  mutable std::optional<Habits> habits_;
  mutable std::once_flag has_measured_;
  mutable std::vector<Model> models_;
  mutable std::optional<int> usual_length_;
};

}  // namespace

std::unique_ptr<Designer> make_designer(const ScriptGame& game) {
  return std::make_unique<ScriptDesigner>(game);
}

}  // namespace levelsmith::puzzlescript
