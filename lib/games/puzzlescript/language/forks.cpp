#include "games/puzzlescript/language/forks.hpp"

#include <string>

#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {

void refuse_fork_word(std::string_view word, int line) {
  // Of PuzzleScript Plus, Pattern:Script and PuzzleScript Next: the prelude, sections, objects, rules,
  // levels.
  constexpr std::string_view words =
      " allow_undo_level animate_interval author_color case_sensitive continue_is_level_select custom_font "
      "debug_switch export_options font_size game_uri keyhint_color level_select level_select_lock "
      "level_select_solve_symbol level_select_unlocked_ahead level_select_unlocked_rollover "
      "level_title_style "
      "load_images local_radius message_text_align mouse_clicks mouse_drag mouse_left mouse_rdrag "
      "mouse_right "
      "mouse_rup mouse_up nokeyboard runtime_metadata_twiddling runtime_metadata_twiddling_debug "
      "show_level_title_in_menu sitelock_hostname_whitelist sitelock_origin_whitelist skip_title_screen "
      "smoothscreen smoothscreen_debug sprite_size status_line text_controls text_message_continue "
      "title_color "
      "tween_easing tween_length tween_snap "
      "tags mappings "
      "canvas copy flip rot scale shift translate "
      "border global gosub goto lclick link log nosave once quit rclick reaction status subroutine undo "
      "input level section title // -- ";
  const std::string name(word.substr(0, word.find(':')));
  if (name.empty() || words.find(" " + name + " ") == std::string_view::npos) return;
  throw ScriptError(
      line, in_quotes(name) + " belongs to a fork of PuzzleScript; only the official language is read");
}

}  // namespace levelsmith::puzzlescript
