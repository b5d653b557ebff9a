#include "cli/options/pack_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/options/filter.hpp"
#include "engine/core/error.hpp"
#include "engine/core/number_text.hpp"

namespace levelsmith::cli {

void ChoiceOptions::add_to(Usage& usage) {
  const std::size_t first = usage.options().size();
  PackSpec& spec = choice_.spec;
  Value<Band> band_or_quota = band_value();
  band_or_quota.parse = [&spec](std::string_view text) {
    const std::size_t colon = text.find(':');
    const Band band = band_value().parse(text.substr(0, colon));
    if (colon != std::string_view::npos)
      spec.quotas[band] = parse_count(text.substr(colon + 1), 1, largest_pack);
    return band;
  };
  add_filter_options(usage, choice_.filter, band_or_quota);
  usage.comma_list("--exclude", choice_.filter.outside_packs, text("PACK"),
                   "Leave out the levels of these saved packs");
  usage.option("--count", spec.count, count<std::size_t>(1, largest_pack), "How many levels")
      .shown_default("30");
  usage
      .option("--curve", spec.curve,
              cli::choice<Curve>(
                  {{"teach", Curve::teach}, {"climb", Curve::climb}, {"sawtooth", Curve::sawtooth}}, "CURVE"),
              "A climb that steps down for lessons, a steady one, or one with breathers")
      .shown_default("teach");
  usage.option("--seed", spec.seed, count<std::uint64_t>(), "Another seed picks other levels")
      .shown_default("1");
  for (std::size_t i = first; i < usage.options().size(); ++i) names_.push_back(usage.options()[i].name);
}

db::Choice ChoiceOptions::choice(const Usage& usage) const {
  db::Choice checked = choice_;
  PackSpec& spec = checked.spec;
  if (spec.quotas.empty()) return checked;
  if (spec.quotas.size() != checked.filter.bands.size())
    throw InputError("--band: give each band one quota, or none of them");
  std::size_t total = 0;
  for (const auto& [band, quota] : spec.quotas) total += quota;
  if (total > largest_pack)
    throw InputError(fmt::format("a pack holds {} at most", count_text(largest_pack, "level")));
  if (usage.given("--count") && spec.count != total)
    throw InputError(fmt::format("--count is {}, but the quotas of --band add up to {}", spec.count, total));
  spec.count = total;
  return checked;
}

std::vector<std::string> ChoiceOptions::given(const Usage& usage) const {
  std::vector<std::string> names = names_;
  std::erase_if(names, [&](const std::string& name) { return !usage.given(name); });
  return names;
}

std::string ChoiceOptions::saved(const Usage& usage, std::string_view left_out) const {
  std::vector<std::string> words;
  for (const std::string& name : given(usage)) {
    if (name != left_out)
      words.push_back(fmt::format("{} {}", name, fmt::join(usage.find(name)->given, ",")));
  }
  return fmt::to_string(fmt::join(words, " "));
}

db::Choice saved_choice(const std::string& options) {
  Usage usage;
  ChoiceOptions choice;
  choice.add_to(usage);
  for (std::string_view rest = options; !rest.empty();) {
    const std::string_view option = rest.substr(0, rest.find(" --"));
    const std::string_view name = option.substr(0, option.find(' '));
    if (usage.find(name) != nullptr) usage.set(name, option.substr(std::min(name.size() + 1, option.size())));
    rest.remove_prefix(std::min(option.size() + 1, rest.size()));
  }
  return choice.choice(usage);
}

}  // namespace levelsmith::cli
