#include "cli/commands/commands.hpp"

#include <array>

#include "games/registry.hpp"

namespace levelsmith::cli {

Catalog starting_catalog() {
  return built_in_games();
}

std::span<const CommandEntry> all_commands() {
  static constexpr auto commands = std::to_array<CommandEntry>({
      {"generate", "Make levels, rate them and store them", make_generate_command},
      {"query", "List stored levels by difficulty, length, tags and more", make_query_command},
      {"mark", "Keep or reject stored levels, and give them names, notes and labels", make_mark_command},
      {"pack", "Pick an ordered pack of stored levels, to play, print or load into a game",
       make_pack_command},
      {"edit", "Draw levels in the browser while the solver answers; browse and arrange packs",
       make_edit_command},
      {"solve", "Find the fewest moves for each level", make_solve_command},
      {"rate", "Measure levels and give their difficulty", make_rate_command},
      {"validate", "Check hand-made levels", make_validate_command},
      {"show", "Draw levels, in the terminal or as pictures", make_show_command},
      {"explain", "Say what makes a level hard", make_explain_command},
      {"mechanics", "List a game's mechanics, and the levels that need each", make_mechanics_command},
      {"play", "Play a level in the terminal", make_play_command},
      {"polish", "Remove the tiles that do nothing", make_polish_command},
      {"tweak", "Rank small edits that make a level harder, easier or solvable", make_tweak_command},
      {"convert", "Rewrite levels in another format", make_convert_command},
      {"import", "Rate levels and store them", make_import_command},
      {"stats", "Summarise a database, with histograms", make_stats_command},
      {"merge", "Join databases into one", make_merge_command},
      {"rerate", "Rate stored levels again, by the current rating or another model", make_rerate_command},
      {"recheck", "Check stored levels under the new rules of their game", make_recheck_command},
      {"bench", "Run the fixed benchmark", make_bench_command},
      {"calibrate", "Fit the rating to playtests", make_calibrate_command},
  });
  return commands;
}

}  // namespace levelsmith::cli
