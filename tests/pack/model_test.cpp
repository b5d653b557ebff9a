// Random edits of a recipe's pack, by every way that there is, against a plain list.
#include <algorithm>
#include <future>

#include "db/store.hpp"
#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "pack/designer.hpp"
#include "support/games.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::test {
namespace {

class PackModel : public DesignerTest, public testing::WithParamInterface<int> {
 protected:
  PackModel() : random_(GetParam()), model_(rebuild()) {
    for (const RatedLevel& level :
         db::Store(workbench_.database, db::Access::read, shared_catalog()).select({}))
      stored_.push_back(level.id);
  }

  void take_step() {
    using Step = void (PackModel::*)();
    constexpr std::array<Step, 12> steps{&PackModel::swap_one,
                                         &PackModel::put_one,
                                         &PackModel::move_by_command,
                                         &PackModel::move_by_route,
                                         &PackModel::resize,
                                         &PackModel::name_world,
                                         &PackModel::undo_after_swap,
                                         &PackModel::write_at_once,
                                         &PackModel::kill_at_random,
                                         &PackModel::stop_at_lock,
                                         &PackModel::take_colleagues_lock,
                                         &PackModel::build_everywhere};
    const std::size_t step = random_.below(steps.size());
    SCOPED_TRACE(fmt::format("a step of kind {}", step));
    (this->*steps[step])();
    ASSERT_EQ(saved(), model_);
  }

  void build_everywhere() {
    EXPECT_EQ(rebuild(), model_);
    EXPECT_EQ(colleague(""), model_);
  }

 private:
  [[nodiscard]] Shipment saved() const { return pack("--from game"); }
  std::string command() { return random_.chance(0.5) ? "--from game " : "--recipe game.toml "; }
  std::size_t any_place() { return random_.below(static_cast<int>(model_.size())); }
  /// Neither it nor a neighbour, whose changes could be told in more than one way.
  std::size_t place_far_from(std::size_t other) {
    return (other + 2 + random_.below(static_cast<int>(model_.size()) - 3)) % model_.size();
  }
  [[nodiscard]] Json spot(std::size_t index) const { return {{"id", model_[index].id}, {"index", index}}; }

  std::string unused_level() {
    for (;;) {
      const std::string& id = random_.pick(stored_);
      if (std::ranges::count(model_, id, &Shipped::id) == 0) return id;
    }
  }

  Json route(Json request) const {  // NOLINT(modernize-use-nodiscard): few callers need the answer
    request["name"] = "game";
    web::GameFile game_file(workbench_);
    return web::route::arrange_pack({workbench_, game_file, request});
  }

  /// Which level a swap picks is its own affair, but it must be another.
  void note_swaps(const std::vector<std::size_t>& places) {
    const Shipment now = saved();
    ASSERT_EQ(now.size(), model_.size());
    for (const std::size_t place : places) {
      EXPECT_EQ(std::ranges::count(model_, now[place].id, &Shipped::id), 0) << place;
      model_[place].id = now[place].id;
    }
  }

  static Shipment with_level_moved(Shipment places, std::size_t from, std::size_t to) {
    for (; from < to; ++from) std::swap(places[from].id, places[from + 1].id);
    for (; from > to; --from) std::swap(places[from].id, places[from - 1].id);
    return places;
  }

  void remove_from_model(std::size_t place) {
    model_.erase(model_.begin() + static_cast<std::ptrdiff_t>(place));
  }

  void swap_one() {
    const std::size_t place = any_place();
    if (random_.chance(0.3)) {
      route({{"edit", "swap"}, {"place", spot(place)}});
    } else {
      pack(command() + fmt::format("--swap {}", place + 1));
    }
    note_swaps({place});
  }

  void put_one() {
    const std::size_t place = any_place();
    const std::string id = unused_level();
    if (random_.chance(0.5)) {
      route({{"edit", "put"}, {"place", spot(place)}, {"level", id}});
    } else {
      pack(command() + fmt::format("--put {}={}", place + 1, id));
    }
    model_[place].id = id;
  }

  void move_by_command() {
    const auto [from, to] = std::array{any_place(), any_place()};
    pack(command() + fmt::format("--move {}={}", from + 1, to + 1));
    model_ = with_level_moved(model_, from, to);
  }

  void move_by_route() {
    const auto [from, beside] = std::array{any_place(), any_place()};
    const std::size_t to = from == beside ? from : beside - (from < beside ? 1 : 0) + random_.below(2);
    route({{"edit", "move"}, {"place", spot(from)}, {"to", to}, {"beside", spot(beside)}});
    const Shipped moved{model_[from].id, model_[beside].world};
    remove_from_model(from);
    model_.insert(model_.begin() + static_cast<std::ptrdiff_t>(to), moved);
  }

  void resize() {
    const bool by_route = random_.chance(0.5);
    if (model_.size() > 7 && random_.chance(0.5)) {
      const std::size_t place = any_place();
      by_route ? void(route({{"edit", "remove"}, {"place", spot(place)}}))
               : void(pack(command() + fmt::format("--remove {}", place + 1)));
      remove_from_model(place);
    } else if (by_route) {
      model_.push_back({unused_level(), model_.back().world});
      route({{"edit", "add"}, {"level", model_.back().id}});
    } else {
      model_.push_back({"", model_.back().world});
      pack(fmt::format("--from game --count {}", model_.size()));
      note_swaps({model_.size() - 1});
    }
  }

  /// It renames, splits or joins.
  void name_world() {
    const std::size_t first = any_place();
    const std::string old = model_[first].world;
    const std::string title =
        first > 0 && random_.chance(0.4) ? model_[first - 1].world : fmt::format("W{}", ++worlds_named_);
    route({{"edit", "world"}, {"place", spot(first)}, {"title", title}});
    for (std::size_t i = first; i < model_.size() && model_[i].world == old; ++i) model_[i].world = title;
  }

  void undo_after_swap() {
    const std::size_t place = any_place();
    const std::size_t other = place_far_from(place);
    const std::size_t beside = any_place();
    const Json answer =
        random_.chance(0.5)
            ? route({{"edit", "remove"}, {"place", spot(place)}})
            : route({{"edit", "move"}, {"place", spot(place)}, {"to", beside}, {"beside", spot(beside)}});
    const Shipment now = saved();
    const auto index = std::ranges::find(now, model_[other].id, &Shipped::id) - now.begin();
    pack(command() + fmt::format("--put {}={}", index + 1, model_[other].id = unused_level()));
    route({{"edit", "undo"}, {"step", answer.at("step")}});
  }

  void write_at_once() {
    const std::size_t first = any_place();
    const auto place = [&](std::size_t offset) { return (first + offset) % model_.size(); };
    const std::string both =
        fmt::format("pack {}--swap {} & levelsmith pack --recipe game.toml --swap {} && wait $!", command(),
                    place(0) + 1, place(1) + 1);
    auto commands = std::async(std::launch::async, [&] { run(both); });
    route({{"edit", "swap"}, {"place", spot(place(2))}});
    commands.get();
    note_swaps({place(0), place(1), place(2)});
  }

  void kill_at_random() {
    const auto [from, to] = std::array{any_place(), any_place()};
    const auto started = std::chrono::steady_clock::now();
    rebuild();
    const std::chrono::duration<double> whole = std::chrono::steady_clock::now() - started;
    static_cast<void>(
        shell(fmt::format("timeout -s KILL {:.3f} levelsmith pack --recipe game.toml --move {}={}",
                          whole.count() * random_.between(50, 120) / 100, from + 1, to + 1)));
    if (saved() != model_) model_ = with_level_moved(model_, from, to);
    EXPECT_EQ(rebuild(), model_);
  }

  /// A trigger fails the build's last step, which leaves what a kill just after the renaming would. With the
  /// old lock file put back, it is what a kill just before would leave.
  void stop_at_lock() {
    rebuild();
    const std::size_t place = any_place();
    pack(fmt::format("--from game --put {}={}", place + 1, model_[place].id = unused_level()));
    EXPECT_EQ(
        shell(R"(cp game.lock old; sqlite3 levels.db "CREATE TRIGGER stop BEFORE UPDATE OF next_lock ON packs
                       WHEN new.locks != old.locks AND json_extract(new.locks, '\$[#-1]') = new.next_lock
                       BEGIN SELECT RAISE(FAIL, 'stop'); END"
                       levelsmith pack --recipe game.toml; sqlite3 levels.db 'DROP TRIGGER stop'
                       cmp -s old game.lock)")
            .exit_code,
        1);
    if (random_.chance(0.5)) folder.write("game.lock", read_file(folder.file("old")));
    pack(fmt::format("--from game --put {}={}", place + 1, model_[place].id = unused_level()));
    EXPECT_EQ(rebuild(), model_);
  }

  void take_colleagues_lock() {
    rebuild();
    const std::size_t theirs = any_place();
    const std::size_t ours = place_far_from(theirs);
    model_[theirs].id = unused_level();
    folder.write("theirs.level", run("show " + model_[theirs].id + " --format jsonl"));
    colleague(fmt::format("--put {}=theirs.level", theirs + 1));
    if (model_.size() > 7 && random_.chance(0.5)) {
      pack(command() + fmt::format("--remove {}", ours + 1));
      remove_from_model(ours);
    } else {
      pack(command() + fmt::format("--put {}={}", ours + 1, model_[ours].id = unused_level()));
    }
    folder.write("game.lock", read_file(folder.file("far/game.lock")));
    EXPECT_EQ(rebuild(), model_);
  }

  Random random_;
  Shipment model_;
  std::vector<std::string> stored_;
  int worlds_named_ = 0;
  web::Workbench workbench_{.catalog = shared_catalog(), .database = folder.file("levels.db")};
};

TEST_P(PackModel, ThePackIsAlwaysTheModels) {
  for (int step = 0; step < 40 && !HasFailure(); ++step) take_step();
  build_everywhere();
}

INSTANTIATE_TEST_SUITE_P(Seeds, PackModel, testing::Values(1, 2, 3));

}  // namespace
}  // namespace levelsmith::test
