#include "output/packs/web_theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace levelsmith {

PageTheme::PageTheme(const Pack& pack) : pack_(pack) {
  for (const Game* game : pack.games()) {
    OfGame& of_game = games_[game] = {game->artist().theme()};
    for (const std::string& name : game->artist().picture_names()) {
      for (const std::string& key :
           {theme_name(name), theme_name(fmt::format("{} {}", game->name(), name))}) {
        if (pack.theme.pictures.contains(key)) of_game.pictures[name] = key;
      }
    }
  }
}

Json PageTheme::record() const {
  const Theme& theme = pack_.theme;
  const GameTheme own = games_.size() == 1 ? games_.begin()->second.own : GameTheme{};
  std::map<std::string, std::string> colours = theme.colours;
  // A game's colours were chosen for its own page.
  if (!colours.contains("page")) {
    for (const auto& [name, colour] : own.colours)
      colours.try_emplace(name, fmt::format("#{:06x}", colour.rgb));
  }
  std::map<std::string, std::string> pictures;
  std::map<std::string, std::string> sounds;
  const auto embed = [&](const std::string& key) {
    if (theme.pictures.contains(key)) pictures[key] = theme.pictures.at(key).content;
  };
  for (const char* key : {"logo", "icon", "backdrop"}) embed(key);
  for (const auto& [name, sound] : theme.sounds) sounds[name] = sound.content;
  for (const Game* game : pack_.games()) {
    const OfGame& of_game = games_.at(game);
    for (const auto& [name, key] : of_game.pictures) embed(key);
    sounds.insert(of_game.own.sounds.begin(), of_game.own.sounds.end());
  }
  return {{"author", theme.author.empty() ? own.author : theme.author},
          {"credits", theme.credits},
          {"intro", theme.intro},
          {"ending", theme.ending.empty() ? own.ending : theme.ending},
          {"unlock", theme.unlock},
          {"hasHints", pack_.shows_solutions && theme.has_hints},
          {"hasSolutionButton", pack_.shows_solutions && (theme.has_solution_button || pack_.is_playtest)},
          {"colours", colours},
          {"words", theme.words},
          {"pictures", pictures},
          {"sounds", sounds}};
}

Json PageTheme::looks_of(const Game& game) const {
  const OfGame& of_game = games_.at(&game);
  return {{"pictures", of_game.pictures},
          {"empty", game.about().find_tile(game.about().empty_tile())->noun},
          {"hasPlainBackdrop", of_game.own.has_plain_backdrop}};
}

void PageTheme::dress(Json& scene, const Game& game, const Board& board) const {
  const OfGame& of_game = games_.at(&game);
  Cell first{board.size.rows, board.size.cols};
  Cell last;
  for (const auto& [name, cell] : game.artist().scenery_parts(board)) {
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
    if (!of_game.pictures.empty()) scene["ground"].push_back(Json::array({name, cell.col, cell.row}));
  }
  if (!of_game.own.has_plain_backdrop) return;
  const Rect bounds = game.artist().bounds({last.row - first.row + 1, last.col - first.col + 1});
  scene["bounds"] = {{"x", bounds.x + first.col},
                     {"y", bounds.y + first.row},
                     {"width", bounds.width},
                     {"height", bounds.height}};
}

std::string PageTheme::words_before(const Level& level) const {
  const auto& messages = games_.at(level.game).own.messages;
  const auto found = std::ranges::find(messages, level.board, &std::pair<Board, std::string>::first);
  if (found == messages.end()) return level.text;
  return found->second.ends_with(level.text) ? found->second : found->second + '\n' + level.text;
}

bool PageTheme::needs_solutions() const {
  const Theme& theme = pack_.theme;
  return pack_.shows_solutions && (theme.has_hints || theme.has_solution_button || pack_.is_playtest);
}

}  // namespace levelsmith
