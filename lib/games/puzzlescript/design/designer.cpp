#include "engine/game/designer.hpp"

#include <atomic>
#include <mutex>

#include "engine/game/inspector.hpp"
#include "engine/game/playthrough.hpp"
#include "games/puzzlescript/design/editor.hpp"
#include "games/puzzlescript/design/ingredients.hpp"
#include "games/puzzlescript/design/study.hpp"
#include "games/puzzlescript/design/terrain.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Draws a board by taking one of the file's own as its model, from which the generator lets it drift.
class ScriptDesigner final : public Designer {
 public:
  explicit ScriptDesigner(const ScriptGame& game) : Designer(game), game_(game) {}

  [[nodiscard]] bool study(const Budget& budget) const override {
    if (has_studied_) return true;
    std::optional<Study> found = study_levels(game_, habits(), budget);
    const std::scoped_lock lock(mutex_);
    if (!has_studied_ && found) {
      study_ = std::move(*found);
      has_studied_ = true;
    }
    return has_studied_;
  }

  UpperBounds complete(BoardSpec& spec, const Purpose& purpose) const override {
    close_range(spec.hazards, "--hazards", {0, 0}, {0, 0});
    static_cast<void>(study({}));
    for (const std::string_view tag : purpose.tags) ask_for_objects_of(game_, habits(), tag, spec);
    Random fixed(0);
    const Model& model = pick_model(spec, purpose, purpose.random != nullptr ? *purpose.random : fixed);
    spec.model = model.level;
    spec.model_states = model.states;
    if (spec.is_size_unasked) spec.free = FreeCells(size_for(model, purpose));
    int pieces = 2;
    for (const auto& [item, range] : spec.item_counts) pieces += range.low.value_or(0);
    require_room(spec, spec.is_size_unasked || spec.start ? max_level_side : longest_side, pieces);
    // A slow game keeps to fewer states.
    const std::uint64_t usual =
        std::clamp<std::uint64_t>(20'000'000 / (1 + study_.work_of_a_batch), 2'000, 20'000);
    spec.fitting_states = std::min(usual / 4, std::uint64_t{1} << static_cast<int>(purpose.difficulty / 7));
    return {.branching = static_cast<double>(game_.about().controls.size()),
            .usual_states = std::max(usual, 2 * model.states),
            .usual_length = study_.usual_length};
  }

  bool draw(const BoardSpec& spec, Random& random, Board& board) const override {
    const Sketch& model = habits().levels[spec.model.value_or(0)];
    Sketch sketch = resized(habits(), model, spec.size(), random);
    if (spec.start) keep_locked_cells(spec, sketch);
    SketchEditor editor(habits(), spec.free, random, sketch);
    for (int item = 0; item < std::ssize(habits().kinds); ++item) {
      const Habits::Kind& kind = habits().kinds[item];
      if (kind.is_terrain) continue;
      // A bundle is as large as its first item is left, and has one at least.
      const int own = model.count(item);
      const int wanted = kind.has_fixed_count          ? own
                         : item == kind.bundle.front() ? std::clamp(sketch.count(item), std::min(1, own), own)
                                                       : sketch.count(kind.bundle.front());
      bring_within(editor, sketch, item, {wanted, wanted});
    }
    for (const auto& [item, range] : spec.item_counts) {
      for (const int member : habits().kinds[item].bundle) bring_within(editor, sketch, member, range);
    }
    const bool is_solved = !study_.models[spec.model.value_or(0)].solution.empty();
    const bool stays = is_solved && (sketch.cells == model.cells || random.chance(0.3));
    for (int edits = stays ? 0 : random.below(std::min(spec.size().area(), 200)); edits > 0; --edits) {
      if (Sketch edited = sketch; edit(spec, random, edited)) sketch = std::move(edited);
    }
    board = sketch.board(empty_tile());
    return is_sound(spec, sketch, board) &&
           (spec.start || !habits().is_enclosed || !leaks(habits(), sketch) || leaks(habits(), model));
  }

  bool mutate(const BoardSpec& spec, Random& random, Board& board) const override {
    Sketch sketch(board);
    if (!edit(spec, random, sketch)) return false;
    board = sketch.board(empty_tile());
    return is_sound(spec, sketch, board);
  }

  [[nodiscard]] bool fits(const BoardSpec& spec, const Board& board) const override {
    return is_sound(spec, Sketch(board), board);
  }

  [[nodiscard]] std::uint64_t work_of_search(const SearchProgress& reached) const override {
    return has_studied_ ? study_.work_of_search(reached) : reached.states;
  }

  /// A new board differs from each of the file's in a good part of the cells, and is not solved as that is.
  [[nodiscard]] int staleness(const Board& board, int length) const override {
    // Shorter solutions come again by chance.
    constexpr int telling_length = 8;
    const Sketch sketch(board);
    int most = 0;
    for (const Model& model : study_.models) {
      const Sketch& own = habits().levels[model.level];
      int lacking = own.size == sketch.size ? std::clamp(own.size.area() / 8, 2, 10) : 0;
      for (std::size_t index = 0; index < own.cells.size() && lacking > 0; ++index)
        lacking -= habits().play_alike(own.cells[index], sketch.cells[index]) ? 0 : 1;
      if (length >= telling_length && std::ssize(model.solution) == length &&
          (lacking > 0 || replay(game_, board, model.solution).wins()))
        ++lacking;
      most = std::max(most, lacking);
    }
    return most;
  }

  [[nodiscard]] bool has_fixed_count(const Tile& tile) const override {
    return tile.role == Role::player || (tile.only_moves() && std::ranges::any_of(tile.items, [&](int item) {
                                           return habits().kinds[item].has_fixed_count;
                                         }));
  }

  [[nodiscard]] bool is_scenery(const Board& board, const Piece& piece) const override {
    const Habits::Kind& kind = habits().kinds[piece.type];
    if (kind.is_terrain) return true;
    if (part_of(piece.type).is_player &&
        (kind.has_fixed_count || std::ranges::count(board.pieces, piece.type, &Piece::type) == 1))
      return true;
    // It may be part of something larger, in its own cell or across several.
    Sketch sketch(board);
    Items& items = sketch.at(piece.cells.front());
    const bool was_shown = habits().spellable.contains(items);
    const int missing = habits().missing_neighbours(sketch);
    std::erase(items, piece.type);
    return (was_shown && !items.empty() && !habits().spellable.contains(items)) ||
           habits().missing_neighbours(sketch) > missing;
  }

  [[nodiscard]] int clutter(const Board& board) const override { return clutter_of(habits(), Sketch(board)); }

  /// Terrain may become like that beside it.
  [[nodiscard]] std::string smoothings(const Board& board, Cell cell) const override {
    const Sketch before(board);
    std::string tiles;
    if (!habits().is_terrain(before.at(cell)) || (habits().has_border && before.is_on_edge(cell)))
      return tiles;
    Sketch sketch = before;
    for (const Direction way : all_directions) {
      const Cell beside = neighbour(cell, way);
      if (!before.size.contains(beside) || !habits().is_terrain(before.at(beside)) ||
          habits().play_alike(before.at(beside), before.at(cell)))
        continue;
      sketch.at(cell) = before.at(beside);
      keep_looks(habits(), before, sketch);
      const Tile* const tile = tile_showing(game_.about(), empty_tile(), sketch.at(cell));
      if (tile != nullptr && tiles.find(tile->character) == std::string::npos &&
          keeps_to_habits(habits(), before, sketch))
        tiles += tile->character;
    }
    return tiles;
  }

  [[nodiscard]] Board cropped(const BoardSpec& spec, const Board& board) const override {
    if (!spec.is_size_unasked || habits().has_one_size) return board;
    return without_spare_lines(habits(), Sketch(board)).board(empty_tile());
  }

  /// Pockets of bare floor inside the walls become more of the wall above them.
  [[nodiscard]] std::vector<Removable> removables(const Board& board) const override {
    const Sketch sketch(board);
    const auto is_bare = [&](Cell cell) {
      return habits().is_floor(sketch.at(cell)) && !sketch.is_on_edge(cell);
    };
    std::vector<Removable> found;
    for (std::vector<Cell>& region : open_regions(habits(), sketch)) {
      if (!std::ranges::all_of(region, is_bare)) continue;
      const Tile* const wall = tile_at(board, neighbour(std::ranges::min(region), Direction::up));
      if (wall != nullptr && wall->role == Role::wall)
        found.push_back({"sealed floor", std::move(region), wall->character});
    }
    return found;
  }

 private:
  using Model = Study::Model;

  static constexpr int longest_side = 100;

  [[nodiscard]] const Habits& habits() const {
    std::call_once(has_learnt_, [this] { habits_.emplace(game_); });
    return *habits_;
  }

  [[nodiscard]] const Part& part_of(int item) const {
    return game_.essence().parts[game_.cast().object_of(item)];
  }

  /// The best of a few: one with the objects that are asked for, long enough, and quick to search.
  const Model& pick_model(const BoardSpec& spec, const Purpose& purpose, Random& random) const {
    const auto cost = [&](const Model& model) {
      double total = model.states > 0          ? static_cast<double>(model.states) + 2'000
                     : !model.solution.empty() ? 2e5
                                               : 1e9;
      const double share = static_cast<double>(std::max<std::size_t>(1, model.solution.size())) /
                           (purpose.is_lesson ? 1 : study_.usual_length.value_or(1));
      // One level may have objects that make every move a hundred times slower.
      total *= static_cast<double>(
          std::max<std::uint64_t>(1, model.work_of_a_batch / (2 * study_.work_of_a_batch + 1)));
      if (share < 1) total *= 2 / (share * share * share);
      for (const auto& [item, range] : spec.item_counts)
        total *= range.contains(habits().levels[model.level].count(item)) ? 1 : 20;
      return total;
    };
    const Model* best = &random.pick(study_.models);
    for (std::size_t tries = 1 + study_.models.size() / 2; tries > 0; --tries) {
      const Model& other = random.pick(study_.models);
      if (cost(other) < cost(*best)) best = &other;
    }
    return *best;
  }

  /// A model that is too large to solve, or to teach by, gives a smaller level, and a slight one a larger if
  /// it is to be hard.
  [[nodiscard]] Size size_for(const Model& model, const Purpose& purpose) const {
    const Size size = habits().levels[model.level].size;
    if (purpose.random == nullptr) return size;
    Random& random = *purpose.random;
    const auto side_for = [&](int side) {
      constexpr int roomy_side = 11;
      constexpr std::uint64_t slight_states = 500;
      if (purpose.is_lesson) return std::clamp(side, std::min(side + 1, 6), random.between(7, 9));
      if (model.solution.empty()) return std::min(side, random.between(6, 10));
      if (model.states == 0 || model.states > slight_states) return side;
      const int growth = random.below(std::max(1, static_cast<int>(purpose.difficulty - 20) / 9));
      return std::max(side, std::min(side + growth, roomy_side));
    };
    const bool stays =
        purpose.is_lesson ? random.chance(0.3) : habits().has_one_size && !model.solution.empty();
    return stays ? size : Size{side_for(size.rows), side_for(size.cols)};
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
    const auto is_known = [&](const Items& items) { return habits().go_together(items); };
    return std::ranges::all_of(spec.item_counts, is_within) &&
           (spec.start || (std::ranges::all_of(sketch.cells, is_known) && wanted_counts_agree(sketch))) &&
           game_.inspector().inspect(board).empty() && (spec.start || is_at_rest(board));
  }

  [[nodiscard]] bool is_at_rest(const Board& board) const {
    return std::ranges::none_of(restless_items(game_, board),
                                [&](int item) { return habits().kinds[item].rests; });
  }

  /// As those of crates and targets do.
  [[nodiscard]] bool wanted_counts_agree(const Sketch& sketch) const {
    for (int item = 0; item < std::ssize(habits().kinds); ++item) {
      for (const int other : habits().kinds[item].bundle) {
        if (other < item && part_of(item).is_wanted && part_of(other).is_wanted &&
            sketch.count(item) != sketch.count(other))
          return false;
      }
    }
    return true;
  }

  /// One that changes something.
  bool edit(const BoardSpec& spec, Random& random, Sketch& sketch) const {
    const Sketch before = sketch;
    if (!SketchEditor(habits(), spec.free, random, sketch).edit()) return false;
    keep_looks(habits(), before, sketch);
    return sketch.cells != before.cells && keeps_to_habits(habits(), before, sketch);
  }

  const ScriptGame& game_;
  // Both are found when they are first needed, as most commands do without.
  mutable std::once_flag has_learnt_;
  mutable std::optional<Habits> habits_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> has_studied_ = false;
  mutable Study study_;
};

}  // namespace

std::unique_ptr<Designer> make_designer(const ScriptGame& game) {
  return std::make_unique<ScriptDesigner>(game);
}

}  // namespace levelsmith::puzzlescript
