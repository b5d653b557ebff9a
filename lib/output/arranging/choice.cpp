#include "output/arranging/choice.hpp"

#include <algorithm>

#include "engine/core/error.hpp"
#include "engine/core/number_text.hpp"
#include "options/record.hpp"

namespace levelsmith {

void add_choice_options(options::Usage& usage, Choice& choice, Catalog& catalog) {
  PackSpec& spec = choice.spec;
  options::Value<Band> band_or_quota = options::band_value();
  band_or_quota.parse = [&spec](std::string_view text) {
    const std::size_t colon = text.find(':');
    const Band band = options::band_value().parse(text.substr(0, colon));
    if (colon != std::string_view::npos)
      spec.quotas[band] = options::parse_count(text.substr(colon + 1), 1, largest_pack);
    return band;
  };
  add_filter_options(usage, choice.filter, catalog, band_or_quota);
  usage.comma_list("--exclude", choice.filter.outside_packs, options::text("PACK"),
                   "Leave out the levels of these saved packs");
  usage.option("--count", spec.count, options::count<std::size_t>(1, largest_pack), "How many levels")
      .shown_default("30");
  std::vector<std::pair<std::string, Curve>> curves;
  for (const Curve curve : {Curve::teach, Curve::climb, Curve::sawtooth})
    curves.emplace_back(name_of(curve), curve);
  usage
      .option("--curve", spec.curve, options::choice(curves, "CURVE"),
              "A climb with lessons, a steady one, or one with breathers")
      .shown_default("teach");
  usage.option("--seed", spec.seed, options::count<std::uint64_t>(), "Another seed picks other levels")
      .shown_default("1");
}

Choice checked_choice(Choice choice, const options::Usage& usage) {
  std::erase_if(choice.filter.counts, [](const auto& count) { return count.second.is_everything(); });
  PackSpec& spec = choice.spec;
  if (spec.quotas.empty()) return choice;
  if (spec.quotas.size() != choice.filter.bands.size())
    throw InputError("--band: give each band one quota, or none of them");
  std::size_t total = 0;
  for (const auto& [band, quota] : spec.quotas) total += quota;
  if (total > largest_pack)
    throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
  if (usage.given("--count") && spec.count != total)
    throw InputError(fmt::format("--count is {}, but the quotas of --band add up to {}", spec.count, total));
  spec.count = total;
  return choice;
}

Range<double> difficulty_span(const Filter& filter) {
  if (filter.bands.empty()) return filter.difficulty;
  const auto [lowest, highest] = std::ranges::minmax(filter.bands);
  return {std::max(filter.difficulty.low.value_or(0), band_width * static_cast<int>(lowest)),
          std::min(filter.difficulty.high.value_or(100), band_width * (static_cast<int>(highest) + 1) - 0.1)};
}

Json choice_record(const Choice& choice) {
  const Filter& filter = choice.filter;
  const PackSpec& spec = choice.spec;
  const PackSpec usual;
  std::vector<std::string> bands;
  bands.reserve(filter.bands.size());
  for (const Band band : filter.bands) {
    bands.push_back(std::string(name_of(band)) +
                    (spec.quotas.contains(band) ? fmt::format(":{}", spec.quotas.at(band)) : ""));
  }
  options::RecordWriter writer;
  writer.add("game", filter.game);
  writer.add("band", bands);
  writer.add("difficulty", filter.difficulty);
  writer.add("length", filter.length);
  writer.add("branching", filter.branching);
  writer.add("counter-moves", filter.counter_moves);
  writer.add("size", filter.size);
  writer.add("tag", filter.tags);
  writer.add("without-tag", filter.without_tags);
  for (const auto& [name, range] : filter.counts) writer.add(name, range);
  writer.add("symmetry", filter.floor_plan.symmetry);
  writer.add("floor", filter.floor_plan.floor);
  writer.add("label", filter.labels);
  writer.add("kept", filter.only_kept);
  writer.add("rejected", filter.rejected.value_or(false));
  writer.add("like", filter.like);
  writer.add("exclude", filter.outside_packs);
  if (spec.quotas.empty()) writer.add("count", spec.count, usual.count);
  writer.add("curve", spec.curve, usual.curve);
  writer.add("seed", spec.seed, usual.seed);
  return writer.record();
}

bool have_same_filters(const Choice& one, const Choice& other) {
  return choice_record({one.filter}) == choice_record({other.filter});
}

Choice choice_from(const Json& record, Catalog& catalog) {
  options::Usage usage;
  Choice choice;
  add_choice_options(usage, choice, catalog);
  set_fields(usage, record);
  return checked_choice(choice, usage);
}

}  // namespace levelsmith
