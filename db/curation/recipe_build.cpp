#include "db/curation/recipe_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "db/curation/daily.hpp"
#include "db/curation/picking.hpp"
#include "db/curation/worlds.hpp"
#include "engine/core/atomic_file.hpp"
#include "engine/core/error.hpp"
#include "engine/core/input_guard.hpp"
#include "engine/core/text.hpp"
#include "engine/core/whole_file.hpp"
#include "engine/game/playthrough.hpp"
#include "formats/game_files.hpp"
#include "formats/write/level_file.hpp"
#include "output/arranging/lock_file.hpp"

namespace levelsmith::db {
namespace {

void remember_lock(SavedPack& saved, const std::string& text) {
  constexpr std::size_t most_remembered = 8;
  std::erase(saved.locks, text);
  saved.locks.push_back(text);
  if (saved.locks.size() > most_remembered) saved.locks.erase(saved.locks.begin());
  if (saved.next_lock != text) saved.next_lock.clear();
}

bool is_game_from_file(const Game* game) {
  return game != nullptr && !game->about().source.empty();
}

std::string board_key(const Level& level) {
  return fmt::format("{}\n{}", level.game->name(), board_text(*level.game, level.board));
}

const Level* level_in(const Arrangement& pack, const std::string& id) {
  const auto found =
      std::ranges::find_if(pack.places, [&](const PackPlace& it) { return it.rated.id == id; });
  return found == pack.places.end() ? nullptr : &found->rated.level;
}

}  // namespace

RecipeBuild::RecipeBuild(Store& store, Request request)
    : store_(store),
      request_(std::move(request)),
      lock_file_(std::filesystem::path(request_.recipe_file).replace_extension(".lock")) {
  declare_input(lock_file_);
}

std::string RecipeBuild::read_lock() const {
  std::string text = std::filesystem::exists(lock_file_) ? read_whole_file(lock_file_, 64) : "";
  return trimmed(text).empty() ? "" : text;
}

SavedPack RecipeBuild::own_pack(const Arrangement& lock) const {
  const std::filesystem::path folder = store_.folder();
  const std::string file = std::filesystem::weakly_canonical(std::filesystem::absolute(request_.recipe_file))
                               .lexically_proximate(folder);
  // A pack whose recipe is not where it was may be this one's, after a move.
  const auto is_left = [&](const std::string& other) {
    return other.empty() || !std::filesystem::exists(folder / other);
  };
  const std::string stem = request_.recipe_file.stem();
  std::string name = request_.name.value_or(stem);
  int best = 0;
  for (const PackSummary& other : request_.name ? std::vector<PackSummary>{} : store_.packs()) {
    const bool has_moved =
        !other.recipe_file.empty() && other.identity == lock.identity && is_left(other.recipe_file);
    const int fit = other.recipe_file == file ? 2 + int{other.name == stem} : int{has_moved};
    if (fit > best) std::tie(best, name) = std::pair(fit, other.name);
  }
  for (int number = 2;; ++number) {
    std::optional<SavedPack> saved = store_.find_pack(name);
    if (!saved) return {.name = name, .recipe_file = file};
    const bool is_built = !saved->locks.empty() || !saved->recipe_file.empty();
    const auto is_shared = [&](const PackPlace& place) { return level_in(lock, place.rated.id) != nullptr; };
    const bool has_moved = is_built && is_left(saved->recipe_file) &&
                           (lock.places.empty() ? saved->recipe_file.empty()
                                                : std::ranges::any_of(saved->pack.places, is_shared));
    if (saved->recipe_file == file || has_moved) {
      saved->recipe_file = file;
      return std::move(*saved);
    }
    if (is_built && !request_.name) {
      name = fmt::format("{}-{}", stem, number);
    } else if (request_.replaces || saved->pack.places.empty()) {
      return {name, {.identity = saved->pack.identity}, file, {}, {}, saved->revision};
    } else {
      refuse_taken_name(name);
    }
  }
}

/// A lock file that has been here before was put back on purpose, so all that differs from the latest is its
/// change. A new one, such as a colleague's, is taken to come from the one that it is most like.
Arrangement RecipeBuild::common_ancestor(const SavedPack& saved, const Arrangement& lock) const {
  const auto parsed = [&](const std::string& text) {
    return parse_lock(text, "the saved pack's copy of the lock file", store_.catalog());
  };
  if (!saved.locks.empty() && saved.locks.back() == lock_text_) return lock;
  Arrangement nearest = parsed(saved.locks.empty() ? saved.next_lock : saved.locks.back());
  if (lock_text_.empty() || std::ranges::count(saved.locks, lock_text_) > 0) return nearest;
  for (const std::string& text : saved.locks | std::views::reverse) {
    Arrangement earlier = parsed(text);
    if (arrangement_distance(earlier, lock) < arrangement_distance(nearest, lock))
      nearest = std::move(earlier);
  }
  return nearest;
}

/// What the designer has marked since the file last spoke is newer than the file, and stays.
void RecipeBuild::note_changed_words(const Arrangement& base, const RatedLevel& now) {
  const Level none;
  const Level* const earlier = level_in(base, now.id);
  const Level& before = earlier != nullptr ? *earlier : none;
  if (now.level.name == before.name && now.level.notes == before.notes && now.level.text == before.text)
    return;
  const std::optional<RatedLevel> stored = store_.find(now.id);
  const auto follows_file = [&](const std::string Level::* words) {
    return now.level.*words != before.*words &&
           (!stored || (stored->level.*words).empty() || stored->level.*words == before.*words);
  };
  if (follows_file(&Level::name)) marks_[now.id].name = now.level.name;
  if (follows_file(&Level::notes)) marks_[now.id].notes = now.level.notes;
  if (follows_file(&Level::text)) marks_[now.id].text = now.level.text;
}

Disputes RecipeBuild::take_lock(SavedPack& saved, const Arrangement& lock) {
  Arrangement& pack = saved.pack;
  // A build that was stopped may have put its lock file in place, or not.
  if (!lock_text_.empty() && lock_text_ == saved.next_lock) remember_lock(saved, lock_text_);
  if (lock_text_.empty() && saved.locks.empty()) return {};
  // The edits that the last build wrote may be nowhere else, so the file that it replaced does not undo them.
  const std::size_t known = saved.locks.size();
  lock_was_behind_ = !request_.replaces && known >= 2 && saved.locks[known - 1] == saved.next_lock &&
                     saved.locks[known - 2] == lock_text_;
  if (lock_was_behind_) remember_lock(saved, lock_text_);
  const Arrangement base = common_ancestor(saved, lock);
  if (lock_text_.empty()) {
    const bool is_edited = arrangement_distance(pack, base) > 0;
    pack = {.identity = pack.identity, .set_aside = pack.set_aside};
    saved.locks.clear();
    return is_edited ? Disputes{"it is gone, so every level would be chosen anew"} : Disputes{};
  }
  for (const PackPlace& place : lock.places) note_changed_words(base, place.rated);
  const Arrangement before = pack;
  Disputes disputes = merge_changes(pack, base, lock);
  took_changes_ = !before.places.empty() && arrangement_distance(before, pack) > 0;
  for (PackPlace& place : pack.places) {
    if (!can_be_packed(place.rated)) place.rated = stored(place.rated.level);
  }
  remember_lock(saved, lock_text_);
  return disputes;
}

/// Where a game's file has other rules now, the levels that can still be won keep their places.
Disputes RecipeBuild::follow_rules(Arrangement& pack) {
  Disputes disputes;
  for (const RecipeWorld& world : request_.recipe.worlds) {
    const auto former = std::ranges::find(pack.recipe.worlds, world.title, &RecipeWorld::title);
    const Game* game = world.choice.filter.game;
    if (former == pack.recipe.worlds.end() || !is_game_from_file(game) ||
        !is_game_from_file(former->choice.filter.game))
      continue;
    former->choice.filter.game = game;
    for (const std::size_t index : pack.places_of(world.title)) {
      PackPlace& place = pack.places[index];
      if (!is_game_from_file(place.rated.level.game) || place.rated.level.game->name() == game->name())
        continue;
      const RatedLevel old = std::exchange(place.rated, {});
      try {
        place.rated = stored(under_rules(old.level, *game));
        if (const int length = place.rated.rating.answer.best_length();
            length != old.rating.answer.best_length()) {
          rule_changes_.push_back(fmt::format("Under the new rules, level {} takes {}, not {}.", index + 1,
                                              counted(length, "move"), old.rating.answer.best_length()));
        }
      } catch (const InputError&) {
        rule_changes_.push_back(fmt::format("The new rules broke level {} ({}).", index + 1, old.id));
        if (std::exchange(place.by_hand, false))
          disputes.push_back(
              fmt::format("the new rules break level {}, which was put there by hand", old.id));
      }
    }
  }
  return disputes;
}

/// A day may have been published, so only `replaces` gives it another level.
void RecipeBuild::fill_days(Arrangement& pack, Days days) {
  const std::set<std::size_t> strays = stray_days(store_, pack, days);
  const std::set<std::size_t> rejected = rejected_places(store_, pack);
  stray_day_count_ = 0;
  for (const std::size_t index : strays | std::views::reverse) {
    if (request_.replaces || rejected.contains(index)) {
      edit_pack(pack, edits::Remove{index});
    } else {
      ++stray_day_count_;
    }
  }
  supply_days(store_, pack, days, request_.supplier);
}

void RecipeBuild::note_wins(const Arrangement& pack) {
  for (const PackPlace& place : pack.places) note_win(place.rated);
}

void RecipeBuild::note_win(const RatedLevel& rated) {
  const auto& [id, level, rating] = rated;
  const Moves& win = rating.answer.moves;
  if (rating.answer.status != Status::solvable || !replay(*level.game, level.board, win).wins()) return;
  Moves& best = wins_[board_key(level)];
  if (best.empty() || win.size() < best.size()) best = win;
}

/// A level that has outlasted one search is not searched at length again. It keeps its win, and is rated
/// within a small budget that is the same everywhere.
RatedLevel RecipeBuild::rated(const Level& level) {
  constexpr std::uint64_t states_for_an_estimate = 20'000;
  const std::string key = board_key(level);
  const std::string id = level_id(*level.game, level.board);
  if (ratings_.contains(key)) return {id, level, ratings_[key]};
  if (const std::optional<RatedLevel> known = store_.find(id)) note_win(*known);
  Rating rating;
  if (!wins_.contains(key)) {
    rating = request_.rate(level, {}).rating;
    note_win({id, level, rating});
  }
  if (wins_.contains(key)) {
    Level won = level;
    won.given_solution = wins_[key];
    rating = request_.rate(won, Budget{.max_states = states_for_an_estimate}).rating;
    if (rating.answer.status == Status::solvable)
      rating.answer = found_answer(wins_[key], rating.answer.reached);
  }
  return {id, level, ratings_[key] = rating};
}

/// It is stored at once, so that filters can match it and the generator makes no twin of it.
RatedLevel RecipeBuild::stored(const Level& level) {
  RatedLevel result = rated(level);
  const std::optional<RatedLevel> known = store_.find(result.id);
  if (!known || !can_be_packed(*known)) store_.insert({&result, 1}, Twins::allow);
  return result;
}

RatedLevel RecipeBuild::pinned_level(const Arrangement& pack, const std::string& pin, const Game* game) {
  const Game* rules = is_game_from_file(game) ? game : nullptr;
  const std::filesystem::path file = request_.recipe_file.parent_path() / pin;
  const bool is_file = std::filesystem::exists(file);
  if (is_file) declare_input(file);
  RatedLevel found = is_file ? stored(request_.read_level(file, rules)) : store_.get(pin);
  if (rules != nullptr && is_game_from_file(found.level.game) && found.level.game->name() != rules->name())
    found = stored(under_rules(found.level, *rules));
  require_unrejected(store_, found.id);
  const Level* packed = level_in(pack, found.id);
  const Level known = packed != nullptr ? *packed : store_.get(found.id).level;
  if (!is_file) return rated(known);
  Level& level = found.level;
  pinned_words_[pin] = {level.name, level.notes, level.text};
  const auto earlier = pack.recipe.pinned_words.find(pin);
  std::size_t number = 0;
  for (std::string Level::* words : {&Level::name, &Level::notes, &Level::text}) {
    const bool was_deleted =
        earlier != pack.recipe.pinned_words.end() && earlier->second[number++] == known.*words;
    if ((level.*words).empty() && !was_deleted) level.*words = known.*words;
  }
  return found;
}

std::map<std::string, RatedLevel> RecipeBuild::pinned_levels(const Arrangement& pack) {
  std::map<std::string, RatedLevel> pinned;
  std::set<std::string> ids;
  for (const RecipeWorld& world : request_.recipe.worlds) {
    for (const auto& [number, pin] : world.pins) {
      const RatedLevel& level = pinned[pin] = pinned_level(pack, pin, world.choice.filter.game);
      if (!ids.insert(level.id).second) throw InputError(fmt::format("the level {} is pinned twice", pin));
    }
  }
  return pinned;
}

SavedPack RecipeBuild::build() {
  marks_.clear();
  pinned_words_.clear();
  rule_changes_.clear();
  took_changes_ = lock_was_behind_ = false;
  lock_text_ = read_lock();
  const Arrangement lock = parse_lock(lock_text_, lock_file_, store_.catalog());
  SavedPack saved = own_pack(lock);
  Arrangement& pack = saved.pack;
  note_wins(lock);
  note_wins(pack);
  const auto settle = [&](const std::string& file, const Disputes& disputes) {
    // What was read may have been overtaken by another build, and `commit` will then start this one again.
    if (disputes.empty() || request_.replaces || read_lock() != lock_text_) return;
    throw InputError(
        fmt::format("{} goes against an edit of the pack '{}': {}. Nothing was changed; with "
                    "--replace the file has its way there",
                    file, saved.name, fmt::join(disputes, "; ")));
  };
  settle(lock_file_, take_lock(saved, lock));
  settle(request_.recipe_file, follow_rules(pack));
  const auto matches = [&](const Choice& choice, bool as_lessons) {
    std::set<std::string> ids;
    store_.for_each({as_lessons ? lesson_filter(choice) : choice.filter},
                    [&](const RatedLevel& level) { ids.insert(level.id); });
    return ids;
  };
  const std::map<std::string, RatedLevel> pinned = pinned_levels(pack);
  for (const auto& [pin, level] : pinned) note_changed_words(lock, level);
  settle(request_.recipe_file, follow_recipe(pack, request_.recipe, {pinned, matches}));
  pack.recipe.pinned_words = pinned_words_;
  fill_worlds(store_, pack, request_.supplier);
  if (request_.days) fill_days(pack, *request_.days);
  if (pack.identity.empty() && !pack.places.empty()) {
    // Many untitled recipes have the same file name. The lock file carries this on.
    const bool is_untitled = lock.places.empty() && pack.title == request_.recipe_file.stem();
    pack.identity =
        store_.free_identity(is_untitled ? pack.title + ' ' + pack.places.back().rated.id : pack.title);
  }
  return saved;
}

void RecipeBuild::rate_anew(Arrangement& pack) {
  note_wins(pack);
  for (PackPlace& place : pack.places) place.rated = rated(place.rated.level);
}

bool RecipeBuild::commit(SavedPack& saved) {
  const std::string text = lock_text(saved.pack);
  std::optional<StagedFile> staged;
  if (text != lock_text_) staged.emplace(lock_file_, text, Writing::update);
  if (staged || saved.next_lock != text) saved.next_lock = staged ? text : "";
  bool is_saved = false;
  store_.in_transaction([&] {
    is_saved = read_lock() == lock_text_ && store_.save_pack(saved);
    for (const auto& [id, change] : marks_) {
      if (is_saved && store_.contains(id)) store_.mark({&id, 1}, change);
    }
  });
  if (!is_saved || !staged) return is_saved;
  // Under the write lock, so that no older text is renamed over a later build's.
  store_.in_transaction([&] {
    std::optional<SavedPack> now = store_.find_pack(saved.name);
    if (!now || now->next_lock != text) return;
    staged->commit();
    remember_lock(*now, text);
    static_cast<void>(store_.save_pack(*now));
  });
  return true;
}

void declare_recipe_files(const Store& store, const SavedPack& saved) {
  if (saved.recipe_file.empty()) return;
  std::filesystem::path recipe = store.folder() / saved.recipe_file;
  declare_input(recipe);
  for (const RecipeWorld& world : saved.pack.recipe.worlds) {
    for (const auto& [number, pin] : world.pins) declare_input(recipe.parent_path() / pin);
  }
  for (const std::string& file : saved.pack.theme.files()) declare_input(recipe.parent_path() / file);
  declare_input(recipe.replace_extension(".lock"));
}

void refuse_taken_name(const std::string& name) {
  throw InputError(
      fmt::format("a different pack is saved as '{}'; export it with --from, or give --replace", name));
}

}  // namespace levelsmith::db
