#include "games/puzzlescript/language/prelude.hpp"

#include "games/puzzlescript/language/forks.hpp"

namespace levelsmith::puzzlescript {

void PreludeReader::read_line(Scanner& scanner) {
  constexpr std::string_view keys =
      " again_interval author background_color color_palette debug flickscreen homepage key_repeat_interval "
      "noaction norepeat_action norestart noundo realtime_interval require_player_movement "
      "run_rules_on_level_start scanline text_color throttle_movement title verbose_logging youtube "
      "zoomscreen ";
  const std::string word = to_utf8(scanner.next_word(U"("));
  const std::string key = scanner.take(scanner.next_name());
  if (key.empty() || keys.find(" " + key + " ") == std::string_view::npos) {
    refuse_fork_word(word, scanner.line());
    scanner.fail(in_quotes(word) + " is not a setting of the prelude; a comment goes in round brackets");
  }
  Prelude& prelude = script_.prelude;
  if (key == "noaction") prelude.has_action = false;
  if (key == "noundo") prelude.has_undo = false;
  if (key == "norestart") prelude.has_restart = false;
  if (key == "run_rules_on_level_start") prelude.runs_rules_on_start = true;
  if (key == "require_player_movement") prelude.requires_player_movement = true;
  if (!scanner.next_token()) return;
  read_value(key, scanner);
  do scanner.skip(scanner.rest_before_comment().size());
  while (scanner.next_token());
}

void PreludeReader::read_value(const std::string& key, const Scanner& scanner) {
  const std::u32string_view text = scanner.rest_before_comment();
  const std::string value = to_utf8(text);
  if (key == "title") script_.prelude.title = scanner.spelling(text.size());
  if (key == "author") script_.prelude.author = scanner.spelling(text.size());
  if (key == "background_color") background_ = value;
  if (key == "text_color") text_ = value;
  if (key == "realtime_interval") {
    script_.prelude.real_time_line = value.find_first_not_of("0.") == std::string::npos ? 0 : scanner.line();
  }
  if (key == "color_palette") {
    const auto palette = find_palette(value);
    if (!palette) script_.warnings.push_back({scanner.line(), "there is no palette " + in_quotes(value)});
    palette_ = palette.value_or(default_palette);
  }
}

int PreludeReader::finish() {
  const auto read_colour = [&](std::string_view text, std::uint32_t& rgb) {
    const std::optional<Pixel> colour = take_colour(text, palette_);
    if (colour && text.empty()) rgb = colour->value_or(0);
  };
  read_colour(background_, script_.prelude.background_colour);
  read_colour(text_, script_.prelude.text_colour);
  return palette_;
}

}  // namespace levelsmith::puzzlescript
