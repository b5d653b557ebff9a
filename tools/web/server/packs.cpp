// Saved packs, chosen, edited and exported as `pack` does.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "db/curation/picking.hpp"
#include "engine/core/error.hpp"
#include "formats/write/level_file.hpp"
#include "options/record.hpp"
#include "output/arranging/merge.hpp"
#include "output/pack_files/pack_files.hpp"
#include "output/packs/web_page.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

constexpr std::size_t most_arranged = 500;
constexpr const char* too_many_to_arrange =
    "the workbench arranges up to 500 levels; `levelsmith pack` takes more";

/// The pack before and after each of the latest edits, by a number that the page holds. Undoing one merges
/// the way back into the pack as it is by then, so what was done elsewhere stays.
class ArrangingSteps {
 public:
  using Step = std::pair<Arrangement, Arrangement>;

  std::size_t add(Step step) {
    constexpr std::size_t most_kept = 100;
    const std::scoped_lock lock(mutex_);
    steps_[++last_] = std::move(step);
    steps_.erase(last_ - most_kept);
    return last_;
  }

  void undo(std::size_t number, Arrangement& pack) {
    const std::scoped_lock lock(mutex_);
    const auto step = steps_.find(number);
    if (step == steps_.end() || step->second.second.identity != pack.identity)
      throw InputError("that edit is too far back to undo");
    if (!merge_changes(pack, step->second.second, step->second.first).empty())
      throw InputError("that edit cannot be undone, as the same place was changed elsewhere since");
  }

 private:
  std::mutex mutex_;
  std::map<std::size_t, Step> steps_;
  std::size_t last_ = 0;
};

/// The page has the cards that it lists as `known`.
Json arrangement_json(const db::Store& store, const Arrangement& pack, const Call& call) {
  Json answer{{"title", pack.title}, {"places", Json::array()}, {"cards", Json::object()}};
  if (pack.places.size() > most_arranged) {
    answer["problem"] = too_many_to_arrange;
    return answer;
  }
  const auto known = call.request.value("known", std::set<std::string>{});
  for (const PackPlace& place : pack.places) {
    const std::string card = std::to_string(std::hash<std::string>()(level_text(place.rated.level)));
    answer["places"].push_back(
        {{"id", place.rated.id},
         {"card", card},
         {"world", place.world},
         {"date", place.date},
         {"isAsStored", store.get(place.rated.id).level.board == place.rated.level.board},
         {"decision", name_of(store.marks_of(place.rated.id).decision)}});
    if (!known.contains(card)) answer["cards"][card] = card_json(place.rated);
  }
  return answer;
}

/// The page names a place by its index and its level, which finds it after an edit elsewhere too.
std::size_t place_from(const Json& json, const Arrangement& pack) {
  const std::string id = json.at("id");
  const std::size_t index = json.at("index");
  if (index < pack.places.size() && pack.places[index].rated.id == id) return index;
  const auto found =
      std::ranges::find_if(pack.places, [&](const PackPlace& it) { return it.rated.id == id; });
  if (found == pack.places.end())
    throw InputError("the pack was changed elsewhere, so this edit was not made");
  return found - pack.places.begin();
}

void make_page_edit(const db::Store& store, Arrangement& pack, const Call& call) {
  const std::string kind = call.text("edit");
  const auto place = [&](const char* field) { return place_from(call.request.at(field), pack); };
  const auto level = [&] {
    require_unrejected(store, call.text("level"));
    return store.get(call.text("level"));
  };
  if (kind == "swap") {
    if (!swap_levels(store, pack, {place("place")}).empty())
      throw InputError("no other level fits there; generate more");
  } else if (kind == "put") {
    edit_pack(pack, edits::Put{place("place"), level()});
  } else if (kind == "add") {
    if (pack.places.size() >= most_arranged) throw InputError(too_many_to_arrange);
    edit_pack(pack, edits::Add{{level()}});
  } else if (kind == "move") {
    const std::size_t to = std::min(call.request.at("to").get<std::size_t>(), pack.places.size() - 1);
    edit_pack(pack, edits::Move{place("place"), to, place("beside")});
  } else if (kind == "remove") {
    edit_pack(pack, edits::Remove{place("place")});
  } else if (kind == "world") {
    edit_pack(pack, edits::NameWorld{place("place"), call.text("title")});
  } else if (kind == "title") {
    edit_pack(pack, edits::SetTitle{call.text("title")});
  } else {
    throw InputError("there is no such edit");
  }
}

}  // namespace

Json route::list_packs(const Call& call) {
  Json names = Json::array();
  if (!std::filesystem::exists(call.workbench.database)) return names;
  for (const db::PackSummary& pack :
       db::Store(call.workbench.database, db::Access::read, call.workbench.catalog).packs())
    names.push_back(pack.name);
  return names;
}

Json route::open_pack(const Call& call) {
  const db::Store store(call.workbench.database, db::Access::read, call.workbench.catalog);
  return arrangement_json(store, store.pack(call.text("name")).pack, call);
}

/// Answers with the number of levels that it found.
Json route::choose_pack(const Call& call) {
  db::SavedPack saved{.name = call.text("name")};
  db::require_pack_name(saved.name);
  Arrangement& pack = saved.pack;
  const Json& fields = call.request.at("options");
  pack.choice = choice_from(fields, call.workbench.catalog);
  if (pack.choice.spec.count > most_arranged) throw InputError(too_many_to_arrange);
  db::Store store(call.workbench.database, db::Access::create, call.workbench.catalog);
  if (fields.contains("count")) {
    const Candidates candidates = find_candidates(store, pack.choice, std::set<std::string>{});
    for (RatedLevel& level : choose_levels(candidates, pack.choice.spec))
      pack.places.push_back({std::move(level)});
  }
  pack.identity = store.free_identity(saved.name);
  if (!store.save_pack(saved)) throw InputError("there is a pack of that name already");
  return pack.places.size();
}

Json route::arrange_pack(const Call& call) {
  static ArrangingSteps steps;
  const std::string kind = call.text("edit");
  db::Store store(call.workbench.database, db::Access::write, call.workbench.catalog);
  if (kind == "rename" || kind == "delete") {
    kind == "rename" ? store.rename_pack(call.text("name"), call.text("to"))
                     : store.delete_pack(call.text("name"));
    return true;
  }
  for (;;) {
    db::SavedPack saved = store.pack(call.text("name"));
    Arrangement before = saved.pack;
    kind == "undo" ? steps.undo(call.request.at("step"), saved.pack)
                   : make_page_edit(store, saved.pack, call);
    if (!store.save_pack(saved)) continue;
    Json answer = arrangement_json(store, saved.pack, call);
    // No step changes the theme, which may be large.
    before.theme = saved.pack.theme = {};
    if (kind != "undo") answer["step"] = steps.add({std::move(before), std::move(saved.pack)});
    return answer;
  }
}

/// The files go to the browser as downloads, in hexadecimal.
Json route::export_pack(const Call& call) {
  const db::Store store(call.workbench.database, db::Access::read, call.workbench.catalog);
  const Arrangement pack = store.pack(call.text("name")).pack;
  if (pack.places.size() > most_arranged) throw InputError(too_many_to_arrange);
  if (const auto rejected = rejected_places(store, pack); !rejected.empty())
    throw InputError(
        fmt::format("level {} is rejected; swap it or take it out first", *rejected.begin() + 1));
  if (pack.places.empty()) throw InputError("the pack has no levels yet");
  const Games games = call.workbench.catalog;
  const PackFormat format = options::one_of(pack_formats(games)).parse(call.text("format"));
  Pack shipped = shipped_pack(pack, call.text("name"));
  shipped.is_playtest = call.request.value("playtest", false);
  Json files = Json::array();
  for (const auto& [name, bytes] :
       pack_files(shipped, format, "pack" + pack_extension(format, games), {games, player_files()})) {
    const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
    files.push_back({{"ending", name.substr(4)}, {"hex", fmt::format("{:02x}", fmt::join(numbers, ""))}});
  }
  return files;
}

}  // namespace levelsmith::web
