#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/arguments/whole_file.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/budget.hpp"
#include "cli/options/common.hpp"
#include "cli/options/level_lookup.hpp"
#include "cli/options/model.hpp"
#include "cli/options/pack_choice.hpp"
#include "cli/options/pack_output.hpp"
#include "cli/options/recipe_file.hpp"
#include "cli/options/threads.hpp"
#include "cli/terminal/terminal.hpp"
#include "db/curation/daily.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "engine/rating/rater.hpp"
#include "output/packs/advice.hpp"
#include "output/packs/exports.hpp"

namespace levelsmith::cli {
namespace {

/// Returns whether the saved pack is whole.
bool report_deleted_levels(const db::Store& store, const std::string& name) {
  const std::vector<std::string> ids = store.deleted_from_pack(name);
  if (ids.empty()) return true;
  note(terminal_safe(fmt::format("The pack '{}' is {} short. Deleted from the database: {}.", name,
                                 count_text(ids.size(), "level"), fmt::join(ids, ", "))));
  return false;
}

void list_packs(const db::Store& store) {
  const std::vector<db::PackSummary> packs = store.packs();
  if (packs.empty()) return note("There are no saved packs; `pack --name NAME` saves one.");
  int width = 4;
  for (const db::PackSummary& pack : packs) width = std::max(width, display_width(terminal_safe(pack.name)));
  print_line(fmt::format("{}  levels  {:19}  chosen with", padded("name", width), "saved (UTC)"));
  for (const auto& [name, levels, options, created_at] : packs) {
    print_line(trimmed_right(fmt::format("{}  {:>6}  {}  {}", padded(terminal_safe(name), width), levels,
                                         terminal_safe(created_at), terminal_safe(options))));
    report_deleted_levels(store, name);
  }
}

void report_generated(const generation::Recipe& recipe, std::size_t added) {
  std::string text = count_text(added, recipe.lesson.empty() ? "level" : "lesson");
  if (!recipe.lesson.empty()) text += " in " + recipe.lesson;
  if (const auto [low, high] = recipe.difficulty; low || high)
    text += fmt::format(" of difficulty {:.0f} to {:.0f}", low.value_or(0), high.value_or(100));
  note(fmt::format("Generated {}.", text));
}

class PackCommand final : public Command {
 public:
  void describe(Usage& usage) override {
    usage.details(
        "The levels rise in difficulty, bring in each mechanic with a lesson, and differ from their "
        "neighbours. "
        "--band also takes quotas, as in --band easy:10,medium:15,hard:5. The extension of --out chooses the "
        "format. A .html plays offline, .pdf prints, .json and .jsonl load into a game, and .csv is a "
        "spreadsheet. "
        "A .txt holds level files, .links Snakefall links, and .in a contest's input with its .out answers. "
        "Places count from 1.");
    const Value<std::size_t> place = count<std::size_t>(1, largest_pack);
    usage.list("LEVEL", given_levels_, path("LEVEL"),
               "Paths or ids to pack in this order, instead of choosing");
    add_db_option(usage, file_);
    choice_.add_to(usage);
    usage.option("--recipe", recipe_, path(),
                 "Build a game of worlds, and keep its boards in a .lock beside this");
    usage.option("--daily", days_, Value<db::Days>{{"FROM..TO"}, db::parse_days},
                 "A level for each day, rising from Monday to Sunday");
    outputs_.add_to(usage);
    usage.option("--title", title_, text(), "The heading of the page or booklet").shown_default("the name");
    usage.option("--name", name_, text("PACK"), "Save the pack in the database under this name");
    usage.flag("--replace", replaces_, "Let --name replace a saved pack");
    usage.flag("--list", lists_, "List the saved packs");
    usage.option("--from", from_, text("PACK"),
                 "Export or edit a saved pack; a larger --count adds to its end");
    usage.comma_list("--swap", edits_.swaps, place, "Put another level that fits in these places");
    usage.list("--put", puts_, place_and(text("ID|PATH")),
               "Put this level in that place, instead of the one there");
    usage.list("--move", edits_.moves, place_and(place), "Move a level from one place to another");
    usage.comma_list("--remove", edits_.removals, place, "Take out the levels in these places");
    usage.option("--time", time_, duration(), "The longest that a recipe looks for one kind of level")
        .shown_default("1m");
    model_option_.add_to(usage);
    threads_.add_to(usage);
    budget_.add_to(usage);
    usage.config_file();
    usage.example("pack --game snakebird --count 30 --out pack.html", "A pack to play in a browser");
    usage.example("pack --band easy:8,medium:8,hard:4 --name spring --out spring.pdf --out spring.json",
                  "Save a pack with band quotas, as a booklet and for a game engine");
    usage.example("pack --from spring --swap 4 --put 9=bridge.level", "Change two places of it");
    usage.example("pack --recipe game.toml --out game.html", "Generate and build a whole game");
    usage.example("pack --daily 2027-01-04..2027-01-31 --name daily --out daily.html",
                  "Four weeks of daily levels");
  }

  ExitCode run(Usage& usage) override {
    const std::vector<db::World> worlds =
        recipe_ ? read_recipe_file(*recipe_, usage) : std::vector<db::World>{};
    check_options(usage);
    if (lists_) {
      list_packs(db::Store(file_, db::Access::read));
    } else if (recipe_) {
      threads_.run([&] { build_recipe(worlds, usage); });
    } else if (days_) {
      extend_daily(usage);
    } else if (from_) {
      edit_saved(usage);
    } else if (!given_levels_.empty()) {
      pack_given(usage);
    } else {
      choose_anew(usage);
    }
    return is_whole_ ? ExitCode::done : ExitCode::failed;
  }

 private:
  void check_options(const Usage& usage) {
    const auto refuse = [&](std::string_view source, const std::vector<std::string>& others) {
      for (const std::string& other : others) {
        if (usage.given(source) && usage.given(other))
          throw InputError(
              fmt::format("{} takes no {}", source == "LEVEL" ? "a pack of given levels" : source, other));
      }
    };
    const auto choosing_but = [&](std::initializer_list<std::string_view> allowed) {
      std::vector<std::string> names = choice_.given(usage);
      for (const std::string_view name : allowed) std::erase(names, name);
      return names;
    };
    for (const char* edit : {"--swap", "--put", "--move", "--remove"}) {
      if (usage.given(edit) && !from_ && !recipe_)
        throw InputError(fmt::format("{} needs --from or --recipe", edit));
      refuse("--daily", {edit});
      is_editing_ |= usage.given(edit);
    }
    is_editing_ |= from_ && usage.given("--count");
    refuse("--from", is_editing_ ? choosing_but({"--count", "--seed"}) : choosing_but({}));
    refuse("--recipe", choosing_but({}));
    refuse("--recipe", {"--from", "--daily", "LEVEL"});
    refuse("LEVEL", choosing_but({"--game"}));
    refuse("LEVEL", {"--from", "--daily"});
    refuse("--daily", {"--count", "--curve"});
    refuse("--move", {"--remove"});
    if (days_ && days_->count() > largest_pack)
      throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
    if (name_ && (trimmed(*name_) != *name_ || name_->empty() || name_->find(',') != std::string::npos))
      throw InputError(
          "a pack's name cannot be empty, hold a comma, or start or end with a blank; --title can");
    outputs_.check();
  }

  void choose_anew(const Usage& usage) {
    const db::Choice choice = choice_.choice(usage);
    db::Store store(file_, name_ ? db::Access::write : db::Access::read);
    std::map<std::string, std::string> objections;
    const bool for_contest = outputs_.has("contest");
    const Candidates candidates = find_candidates(store, choice, [&](const RatedLevel& rated) {
      const auto objection = for_contest ? contest_objection(rated.level) : std::nullopt;
      if (objection) objections[rated.id] = *objection;
      return !objection;
    });
    if (!objections.empty()) {
      note(fmt::format("Left out {} that a contest cannot set (one of them: {}).",
                       count_text(objections.size(), "level"), objections.begin()->second));
    }
    Pack pack{.levels = choose_levels(candidates, choice.spec)};
    if (!pack.levels.empty()) {
      prepare_outputs(pack, usage);
      if (name_) save_new(store, pack, choice_.saved(usage));
      publish(pack, name_, pack_advice(pack, choice.filter.difficulty));
    }
    for (const auto& [band, quota] : choice.spec.quotas) {
      const auto found = static_cast<std::size_t>(std::ranges::count(pack.levels, band, band_of_level));
      if (found < quota) note(fmt::format("Found {} of {} {} levels.", found, quota, name_of(band)));
    }
    report_shortfall(pack.levels.size(), choice.spec.count);
  }

  void pack_given(const Usage& usage) {
    std::optional<db::Store> store;
    Pack pack;
    for (const FoundLevel& found : LevelLookup{file_, choice_.choice(usage).filter.game}.all(given_levels_))
      pack.levels.push_back(rated(found));
    if (name_ || std::filesystem::exists(file_))
      store.emplace(file_, name_ ? db::Access::create : db::Access::read);
    std::erase_if(pack.levels, [&](const RatedLevel& level) {
      if (!store || store->marks_of(level.id).decision != db::Decision::rejected) return false;
      note(
          fmt::format("{}: left out, as level {} is rejected.", terminal_safe(level.level.source), level.id));
      is_whole_ = false;
      return true;
    });
    if (pack.levels.empty()) return;
    prepare_outputs(pack, usage);
    if (name_) {
      store->in_transaction([&] {
        store->insert(pack.levels, db::Twins::allow);
        save_new(*store, pack, {});
      });
    }
    publish(pack, name_, {});
  }

  void edit_saved(const Usage& usage) {
    db::Store store(file_, db::Access::read);
    const bool changes = is_editing_ || name_ || !rejected_places(store, store.pack_record(*from_)).empty();
    if (changes) store = db::Store(file_, db::Access::write);
    is_whole_ = report_deleted_levels(store, *from_);
    if (usage.given("--count")) edits_.count = choice_.choice(usage).spec.count;
    find_puts();
    Pack pack;
    const auto edit = [&] {
      db::PackRecord record = store.pack_record(*from_);
      if (changes) apply_edits(store, record, usage);
      if (edits_.count) report_shortfall(record.entries.size(), *edits_.count);
      if (title_) record.title = *title_;
      if (name_) require_free_name(store, *name_, record);
      if (changes) store.save_pack(name_.value_or(*from_), record);
      pack = without_rejected(store, record);
      if (!pack.levels.empty()) prepare_outputs(pack, usage);
    };
    changes ? store.in_transaction(edit) : store.in_snapshot(edit);
    if (!pack.levels.empty()) return publish(pack, changes ? name_.value_or(*from_) : name_, {});
    note("The pack has no level left, so nothing was written.");
    is_whole_ = false;
  }

  void extend_daily(const Usage& usage) {
    db::Store store(file_, db::Access::write);
    const std::string options = choice_.saved(usage);
    // It is always saved, so that the days stay as they are when the database grows.
    std::string usual_name = options.empty() ? "daily" : "daily " + options;
    std::ranges::replace(usual_name, ',', '+');
    const std::string name = name_.value_or(from_.value_or(usual_name));
    if (!name_ && !from_ && !title_) title_ = "Daily puzzles";
    Pack pack;
    store.in_transaction([&] {
      db::PackRecord record;
      if (from_ || (store.has_pack(name) && !replaces_)) record = store.pack_record(from_.value_or(name));
      if (from_ && name_ && name_ != from_) require_free_name(store, name, record);
      if (!options.empty()) record.options = options;
      if (title_) record.title = *title_;
      const db::Choice choice = saved_choice(record.options);
      if (!choice.spec.quotas.empty()) throw InputError("--daily takes no quotas in --band");
      add_days(store, record, *days_, choice);
      apply_edits(store, record, usage);
      if (!record.entries.empty()) store.save_pack(name, record);
      std::erase_if(record.entries, [&](const db::PackRecord::Entry& entry) {
        return entry.date < db::day_text(days_->first) || entry.date > db::day_text(days_->last);
      });
      pack = without_rejected(store, record);
      if (!pack.levels.empty()) prepare_outputs(pack, usage);
    });
    if (!pack.levels.empty()) publish(pack, name, {});
    report_shortfall(pack.levels.size(), days_->count());
  }

  void build_recipe(const std::vector<db::World>& worlds, const Usage& usage) {
    const std::filesystem::path recipe = *recipe_;
    const std::string lock_file = std::filesystem::path(recipe).replace_extension(".lock");
    const std::string old_lock = std::filesystem::exists(lock_file) ? read_whole_file(lock_file, 64) : "";
    const db::Lock lock = db::parse_lock(old_lock, lock_file);
    const std::string name = name_.value_or(recipe.stem());
    db::Store store(file_, db::Access::create);
    const db::PackRecord saved = store.has_pack(name) ? store.pack_record(name) : db::PackRecord{};
    if (!saved.entries.empty() && saved.lock.empty() && !replaces_) refuse_taken_name(name);

    db::RecipeBuild build(store, lock, saved, [this](const Level& level) { return rated({level}); });
    find_puts();
    const auto find_pin = [&](const std::string& pin) {
      const std::filesystem::path beside = recipe.parent_path() / pin;
      if (!std::filesystem::exists(beside)) return store.get(pin).level;
      Level level = LevelLookup{file_}.one(beside).level;
      level.source = pin;
      return level;
    };
    const db::Supplier supplier{{.time = time_, .model = model()}, report_generated};
    db::PackRecord record = build.fill(worlds, find_pin, supplier, edits_.swaps);
    record.title = title_.value_or(recipe.stem());
    record.options = "--recipe " + recipe.filename().string();
    Pack pack;
    store.in_transaction([&] {
      apply_edits(store, record, usage);
      record = without_rejected_entries(store, record);
      if (record.entries.empty()) return;
      pack = build.finish(record);
      prepare_outputs(pack, usage);
      if (record.lock != old_lock) outputs_.stage_file(lock_file, record.lock, usage);
      store.save_pack(name, record);
    });
    if (!pack.levels.empty()) publish(pack, name, pack_advice(pack, {}));
    std::size_t wanted = 0;
    for (const db::World& world : worlds) wanted += world.choice.spec.count;
    report_shortfall(pack.levels.size(), wanted - std::min(wanted, edits_.removals.size()));
  }

  /// Levels that are to be stored go on the database's scale.
  const Model& model() {
    if (!model_) model_ = recipe_ || name_ || from_ ? model_option_.model_for(file_) : model_option_.model();
    return *model_;
  }

  /// Throws `InputError` for a level that cannot go in a pack.
  RatedLevel rated(const FoundLevel& found) {
    const Level& level = found.level;
    for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
      if (flaw.harm != Harm::warning) throw InputError(fmt::format("{}: {}", level.source, flaw.message));
    }
    RatedLevel result{
        level_id(*level.game, level.board), level,
        found.rating ? *found.rating : rater_.rate(*level.game, level.board, budget_.budget(), model())};
    if (can_be_packed(result)) return result;
    const bool is_unsolvable = result.rating.answer.status == Status::unsolvable;
    throw InputError(fmt::format("{}: {}", level.source,
                                 is_unsolvable
                                     ? "the level is unsolvable, so it cannot go in a pack"
                                     : "no solution was found; raise --max-states or --max-memory"));
  }

  void find_puts() {
    for (const auto& [place, level] : puts_)
      edits_.puts.emplace_back(place, rated(LevelLookup{file_}.one(level)));
  }

  void apply_edits(db::Store& store, db::PackRecord& record, const Usage& usage) {
    const db::EditReport report = edit_pack(store, record, edits_, [&](const std::string& options) {
      db::Choice choice = saved_choice(options);
      if (usage.given("--seed")) choice.spec.seed = choice_.choice(usage).spec.seed;
      return choice;
    });
    if (!report.replaced.empty())
      note(fmt::format("Swapped the rejected level at place {}.", fmt::join(report.replaced, ", ")));
    if (!report.unswapped.empty())
      note(fmt::format("No other level fits at place {}; generate more.", fmt::join(report.unswapped, ", ")));
    is_whole_ &= report.unswapped.empty();
  }

  static db::PackRecord without_rejected_entries(const db::Store& store, db::PackRecord record) {
    std::erase_if(record.entries, [&](const db::PackRecord::Entry& entry) {
      return store.marks_of(entry.id).decision == db::Decision::rejected;
    });
    return record;
  }

  static Pack without_rejected(const db::Store& store, const db::PackRecord& record) {
    return stored_pack(store, without_rejected_entries(store, record));
  }

  [[noreturn]] static void refuse_taken_name(const std::string& name) {
    throw InputError(
        fmt::format("a different pack is saved as '{}'; export it with --from, or give --replace", name));
  }

  void require_free_name(const db::Store& store, const std::string& name,
                         const db::PackRecord& record) const {
    if (!replaces_ && name != from_ && store.has_pack(name) &&
        store.pack_record(name).entries != record.entries)
      refuse_taken_name(name);
  }

  void save_new(db::Store& store, const Pack& pack, const std::string& options) const {
    db::PackRecord record{.options = options, .title = title_.value_or("")};
    for (const RatedLevel& level : pack.levels) record.entries.push_back({.id = level.id});
    require_free_name(store, name_.value_or(""), record);
    store.save_pack(name_.value_or(""), record);
  }

  void prepare_outputs(Pack& pack, const Usage& usage) {
    const std::string_view subject = pack.games().size() == 1 ? pack.games().front()->about().title : "Mixed";
    if (pack.title.empty())
      pack.title = title_.value_or(name_.value_or(from_.value_or(fmt::format("{} puzzles", subject))));
    pack.shows_solutions = outputs_.shows_solutions();
    outputs_.stage(pack, usage);
  }

  void publish(const Pack& pack, const std::optional<std::string>& saved_as,
               const std::vector<std::string>& advice) {
    constexpr int plot_labels = 16;
    const std::vector<std::string> paths = outputs_.commit();
    note(pack_plot(pack, std::max(20, terminal_columns(Stream::err) - plot_labels)));
    if (!paths.empty())
      note(fmt::format("Wrote {} to {}.", count_text(pack.levels.size(), "level"), fmt::join(paths, ", ")));
    if (saved_as) note(fmt::format("Saved the pack as '{}'.", terminal_safe(*saved_as)));
    for (const std::string& line : advice) note(line);
  }

  void report_shortfall(std::size_t found, std::size_t wanted) {
    if (found >= wanted) return;
    note(fmt::format("Shortfall: {} of the {} asked for match{}. Generate more, or loosen the filters.",
                     found, count_text(wanted, "level"), found == 0 ? ", so nothing was written" : ""));
    is_whole_ = false;
  }

  std::vector<std::string> given_levels_;
  std::string file_;
  ChoiceOptions choice_;
  std::optional<std::string> recipe_;
  std::optional<db::Days> days_;
  PackOutputs outputs_;
  std::optional<std::string> title_;
  std::optional<std::string> name_;
  std::optional<std::string> from_;
  bool replaces_ = false;
  bool lists_ = false;
  db::PackEdits edits_;
  std::vector<std::pair<std::size_t, std::string>> puts_;
  std::chrono::milliseconds time_ = std::chrono::minutes(1);
  ModelOption model_option_;
  ThreadsOption threads_;
  BudgetOptions budget_;

  Rater rater_;
  std::optional<Model> model_;
  bool is_editing_ = false;
  bool is_whole_ = true;
};

}  // namespace

std::unique_ptr<Command> make_pack_command() {
  return std::make_unique<PackCommand>();
}

}  // namespace levelsmith::cli
