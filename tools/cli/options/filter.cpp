#include "cli/options/filter.hpp"

#include "cli/options/common.hpp"
#include "games/registry.hpp"

namespace levelsmith::cli {

void add_filter_options(Usage& usage, db::Filter& filter, Value<Band> band) {
  add_game_option(usage, filter.game, "Only levels of this game");
  usage.comma_list("--band", filter.bands, std::move(band), "Only levels in any of these bands");
  usage.option("--difficulty", filter.difficulty, number_range(0, 100),
               "Only this difficulty, from 0 to 100");
  usage.option("--length", filter.length, count_range(), "Only levels whose shortest solution is this long");
  usage.option("--branching", filter.branching, number_range(),
               "Only levels with this many safe moves a state");
  usage.option("--size", filter.size, board_size(), "Only boards of this size");
  usage.comma_list("--tag", filter.tags, tag_value(), "Only levels with all of these tags");
  usage.comma_list("--without-tag", filter.without_tags, tag_value(), "Only levels with none of these tags");
  for (const Game* game : all_games()) {
    for (const auto& [name, help] : game->about().counts) {
      const auto [count, is_new] = filter.counts.try_emplace(std::string(name));
      if (is_new) usage.option("--" + count->first, count->second, count_range(), std::string(help));
    }
  }
  usage.comma_list("--label", filter.labels, text("WORD"),
                   "Only levels that `mark` gave all of these labels");
  usage.flag("--kept", filter.only_kept, "Only levels that are marked as kept");
  usage.flag("--rejected", filter.rejected, "Only the rejected levels, which are otherwise left out");
  usage.option("--like", filter.like, text("ID"),
               "Only the 50 levels that play most like this one, the nearest first");
}

void add_status_option(Usage& usage, db::Filter& filter) {
  usage.option("--status", filter.status,
               choice<Status>({{"solved", Status::solved},
                               {"unsolvable", Status::unsolvable},
                               {"over-budget", Status::over_budget}},
                              "STATUS"),
               "Only levels with this status");
}

}  // namespace levelsmith::cli
