// Saved packs, chosen, edited and exported as `pack` does.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/options/pack_choice.hpp"
#include "cli/options/pack_output.hpp"
#include "db/curation/pack_edits.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "formats/write/conversion.hpp"
#include "games/registry.hpp"
#include "web/server/level_json.hpp"
#include "web/server/routes.hpp"

namespace levelsmith::web {
namespace {

constexpr std::size_t most_arranged = 500;

void require_arrangeable(std::size_t levels) {
  if (levels > most_arranged)
    throw InputError(
        fmt::format("the workbench arranges up to {} levels; `levelsmith pack` takes more", most_arranged));
}

Json places_json(const db::PackRecord& record) {
  Json places = Json::array();
  for (const db::PackRecord::Entry& entry : record.entries)
    places.push_back({{"id", entry.id}, {"world", entry.world}});
  return places;
}

/// The page has the cards of the levels that it lists as `known`.
Json arrangement_json(const db::Store& store, const Call& call) {
  const db::PackRecord record = store.pack_record(call.text("name"));
  require_arrangeable(record.entries.size());
  const auto known = call.request.value("known", std::set<std::string>{});
  Json cards = Json::array();
  for (const db::PackRecord::Entry& entry : record.entries) {
    if (!known.contains(entry.id)) cards.push_back(card_json(store.get(entry.id)));
  }
  return {{"places", places_json(record)}, {"cards", std::move(cards)}};
}

/// Dates stay with their places, and a world keeps its filters.
void rearrange(db::PackRecord& record, const Json& places, const db::Store& store) {
  require_arrangeable(places.size());
  const std::vector<db::PackRecord::Entry> before = std::exchange(record.entries, {});
  for (const Json& place : places) {
    db::PackRecord::Entry entry{.id = place.at("id"), .world = place.at("world")};
    if (std::ranges::count(record.entries, entry.id, &db::PackRecord::Entry::id) > 0)
      throw InputError("the pack has that level already");
    if (!can_be_packed(store.get(entry.id))) throw InputError("only a level that can be won goes in a pack");
    auto model = std::ranges::find(before, entry.world, &db::PackRecord::Entry::world);
    if (model == before.end()) model = std::ranges::find(before, entry.id, &db::PackRecord::Entry::id);
    if (model != before.end()) entry.options = model->options;
    if (record.entries.size() < before.size()) entry.date = before[record.entries.size()].date;
    if (entry.date.empty() && !before.empty() && !before.front().date.empty())
      throw InputError("a daily pack grows by `levelsmith pack --daily`");
    record.entries.push_back(std::move(entry));
  }
}

std::string extension_of(const std::string& format) {
  for (const FileFormat* written : written_formats(all_games())) {
    if (written->about.name == format && !written->about.extensions.empty())
      return std::string(written->about.extensions.front());
  }
  return format == "table" ? ".txt" : "." + format;
}

}  // namespace

Json route::list_packs(const Call& call) {
  Json names = Json::array();
  if (!std::filesystem::exists(call.workbench.database)) return names;
  for (const db::PackSummary& pack : db::Store(call.workbench.database, db::Access::read).packs())
    names.push_back(pack.name);
  return names;
}

Json route::open_pack(const Call& call) {
  return arrangement_json(db::Store(call.workbench.database, db::Access::read), call);
}

Json route::choose_pack(const Call& call) {
  const std::string name = call.text("name");
  if (name.empty() || trimmed(name) != name || name.find(',') != std::string::npos)
    throw InputError("a pack's name cannot be empty, hold a comma, or start or end with a blank");
  cli::Usage usage;
  cli::ChoiceOptions options;
  options.add_to(usage);
  set_options(usage, call.request.at("options"));
  db::Store store(call.workbench.database, db::Access::create);
  store.in_transaction([&] {
    if (store.has_pack(name)) throw InputError("there is a pack of that name already");
    db::PackRecord record{.options = options.saved(usage)};
    if (usage.given("--count")) {
      const db::Choice choice = options.choice(usage);
      require_arrangeable(choice.spec.count);
      for (const RatedLevel& level :
           choose_levels(find_candidates(store, choice, std::set<std::string>{}), choice.spec))
        record.entries.push_back({.id = level.id});
    }
    store.save_pack(name, record);
  });
  return true;
}

Json route::arrange_pack(const Call& call) {
  db::Store store(call.workbench.database, db::Access::write);
  store.in_transaction([&] {
    db::PackRecord record = store.pack_record(call.text("name"));
    if (places_json(record) != call.request.at("before"))
      throw InputError("the pack was changed elsewhere, so this edit was not made");
    if (call.request.contains("swap")) {
      const db::EditReport report = edit_pack(
          store, record, {.swaps = {call.request.at("swap").get<std::size_t>()}}, cli::saved_choice);
      if (!report.unswapped.empty()) throw InputError("no other level fits there; generate more");
    } else {
      rearrange(record, call.request.at("places"), store);
    }
    store.save_pack(call.text("name"), record);
  });
  return arrangement_json(store, call);
}

/// The files go to the browser as downloads, in hexadecimal.
Json route::export_pack(const Call& call) {
  const db::Store store(call.workbench.database, db::Access::read);
  db::PackRecord record = store.pack_record(call.text("name"));
  require_arrangeable(record.entries.size());
  if (const auto rejected = rejected_places(store, record); !rejected.empty())
    throw InputError(fmt::format("level {} is rejected; swap it or take it out first", rejected.front()));
  if (record.entries.empty()) throw InputError("the pack has no levels yet");
  Pack pack = stored_pack(store, record);
  if (pack.title.empty()) pack.title = call.text("name");
  const cli::PackFormat format = cli::pack_format_value().parse(call.text("format"));
  Json files = Json::array();
  for (const auto& [name, bytes] : cli::pack_files(pack, format, "pack" + extension_of(format), a4_paper)) {
    const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
    files.push_back({{"ending", name.substr(4)}, {"hex", fmt::format("{:02x}", fmt::join(numbers, ""))}});
  }
  return files;
}

}  // namespace levelsmith::web
