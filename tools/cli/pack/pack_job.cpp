#include "cli/pack/pack_job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/terminal/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/inspector.hpp"
#include "output/packs/advice.hpp"
#include "output/packs/exports.hpp"

namespace levelsmith::cli {

const Model& PackJob::model() {
  if (!model_) model_ = recipe || name || from ? model_option.model_for(database) : model_option.model();
  return *model_;
}

RatedLevel PackJob::rated(const FoundLevel& found) {
  const Level& level = found.level;
  for (const Flaw& flaw : level.game->inspector().inspect(level.board)) {
    if (flaw.harm != Harm::warning) throw InputError(fmt::format("{}: {}", level.source, flaw.message));
  }
  RatedLevel result{
      level_id(*level.game, level.board), level,
      found.rating ? *found.rating : rater_.rate(*level.game, level.board, budget.budget(), model())};
  if (can_be_packed(result)) return result;
  const bool is_unsolvable = result.rating.answer.status == Status::unsolvable;
  throw InputError(fmt::format("{}: {}", level.source,
                               is_unsolvable ? "the level is unsolvable, so it cannot go in a pack"
                                             : "no solution was found; raise --max-states or --max-memory"));
}

void PackJob::find_puts() {
  for (const auto& [place, level] : puts)
    edits.puts.emplace_back(place, rated(LevelLookup{database}.one(level)));
}

void PackJob::apply_edits(db::Store& store, db::PackRecord& record, const Usage& usage) {
  const db::EditReport report = edit_pack(store, record, edits, [&](const std::string& options) {
    db::Choice choice = saved_choice(options);
    if (usage.given("--seed")) choice.spec.seed = choosing.choice(usage).spec.seed;
    return choice;
  });
  if (!report.replaced.empty())
    note(fmt::format("Swapped the rejected level at place {}.", fmt::join(report.replaced, ", ")));
  if (!report.unswapped.empty())
    note(fmt::format("No other level fits at place {}; generate more.", fmt::join(report.unswapped, ", ")));
  is_whole &= report.unswapped.empty();
}

void PackJob::require_free_name(const db::Store& store, const std::string& wanted,
                                const db::PackRecord& record) const {
  if (!replaces && wanted != from && store.has_pack(wanted) &&
      store.pack_record(wanted).entries != record.entries)
    refuse_taken_name(wanted);
}

void PackJob::prepare_outputs(Pack& pack, const Usage& /*usage*/) {
  const std::string_view subject = pack.games().size() == 1 ? pack.games().front()->about().title : "Mixed";
  if (pack.title.empty())
    pack.title = title.value_or(name.value_or(from.value_or(fmt::format("{} puzzles", subject))));
  pack.shows_solutions = outputs.shows_solutions();
  outputs.stage(pack);
}

void PackJob::publish(const Pack& pack, const std::optional<std::string>& saved_as,
                      const std::vector<std::string>& advice) {
  constexpr int plot_labels = 16;
  const std::vector<std::string> paths = outputs.commit();
  note(pack_plot(pack, std::max(20, terminal_columns(Stream::err) - plot_labels)));
  if (!paths.empty())
    note(fmt::format("Wrote {} to {}.", count_text(pack.levels.size(), "level"), fmt::join(paths, ", ")));
  if (saved_as) note(fmt::format("Saved the pack as '{}'.", terminal_safe(*saved_as)));
  for (const std::string& line : advice) note(line);
}

void PackJob::report_shortfall(std::size_t found, std::size_t wanted) {
  if (found >= wanted) return;
  note(fmt::format("Shortfall: {} of the {} asked for match{}. Generate more, or loosen the filters.", found,
                   count_text(wanted, "level"), found == 0 ? ", so nothing was written" : ""));
  is_whole = false;
}

db::PackRecord without_rejected(const db::Store& store, db::PackRecord record) {
  std::erase_if(record.entries, [&](const db::PackRecord::Entry& entry) {
    return store.marks_of(entry.id).decision == db::Decision::rejected;
  });
  return record;
}

void refuse_taken_name(const std::string& name) {
  throw InputError(
      fmt::format("a different pack is saved as '{}'; export it with --from, or give --replace", name));
}

}  // namespace levelsmith::cli
