#include "output/packs/web_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "output/packs/web_theme.hpp"

namespace levelsmith {

namespace {

std::string module_url(std::string_view source) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char c : source) {
    // A URL drops line breaks and ends at `#`; `<` could end the script element.
    const bool is_special = std::string_view("\t\n\r%#?<").find(c) != std::string_view::npos;
    is_special ? url += fmt::format("%{:02X}", static_cast<int>(c)) : url += c;
  }
  return url;
}

Json player_level(const Pack& pack, std::size_t index, const PageTheme& theme, SceneWriter& scenes,
                  std::span<const EmbeddedFile> player) try {
  const RatedLevel& rated = pack.levels[index];
  const Answer& answer = rated.rating.answer;
  Json level{{"id", rated.id},
             {"name", rated.level.name},
             {"title", pack.title_of(index)},
             {"author", rated.level.author},
             {"text", theme.words_before(rated.level)},
             {"par", answer.best_length()},
             {"isParProved", answer.status == Status::solved},
             {"solution", nullptr},
             {"scene", playable_scene(*rated.level.game, rated.level.board, scenes, player)}};
  theme.dress(level["scene"], *rated.level.game, rated.level.board);
  if (theme.needs_solutions()) {
    for (const Move move : answer.moves)
      level["solution"].push_back({{"actor", move.actor}, {"direction", move.control}});
  }
  if (pack.is_playtest)
    level["rating"] = {{"difficulty", difficulty_of(rated)}, {"band", name_of(band_of_level(rated))}};
  if (!pack.worlds.empty()) level["world"] = pack.worlds[index];
  if (pack.opens_world(index) && pack.theme.world_intros.contains(pack.worlds[index]))
    level["intro"] = pack.theme.world_intros.at(pack.worlds[index]);
  if (!pack.dates.empty()) level["date"] = pack.dates[index];
  return level;
} catch (const InputError& error) {
  throw InputError(
      fmt::format("{} cannot go in a web page: {}", terminal_safe(pack.title_of(index)), error.what()));
}

/// Safe inside a script element, where only `<` could end it or start a comment.
std::string player_data(const Pack& pack, std::span<const EmbeddedFile> player) {
  SceneWriter scenes;
  const PageTheme theme(pack);
  Json data{{"title", pack.title},
            {"identity", pack.identity},
            {"isPlaytest", pack.is_playtest},
            {"theme", theme.record()}};
  for (const Game* game : pack.games()) {
    Json about{{"title", game->about().title}, {"examples", Json::array()}, {"looks", theme.looks_of(*game)}};
    for (const auto& [board, text] : game->artist().rule_examples()) {
      Json scene = module_of(*game, player) ? scenes.with_sprites(*game, board) : scenes.still(*game, board);
      theme.dress(scene, *game, board);
      about["examples"].push_back({{"text", text}, {"scene", std::move(scene)}});
    }
    if (const std::string told = game->module_data(); !told.empty()) about["moduleData"] = Json::parse(told);
    data["games"][std::string(game->name())] = std::move(about);
  }
  for (std::size_t i = 0; i < pack.levels.size(); ++i)
    data["levels"].push_back(player_level(pack, i, theme, scenes, player));
  data["drawings"] = scenes.take_drawings();

  std::string text;
  for (const char c : json_line(data)) c == '<' ? text += "\\u003c" : text += c;
  return text;
}

/// `modules`, with no game's but these, and `games`, the statements that register them.
PageFields script_fields(const std::vector<const Game*>& games, std::span<const EmbeddedFile> player) {
  std::vector<std::filesystem::path> folders{""};
  std::string registration;
  for (const Game* game : games) {
    const auto module = module_of(*game, player);
    if (!module) continue;
    folders.push_back(module->parent_path());
    registration += fmt::format(R"(import game{0} from "#player/{1}"; games["{2}"] = game{0};)",
                                folders.size(), module->string(), game->name());
  }
  std::vector<EmbeddedFile> needed;
  std::ranges::copy_if(player, std::back_inserter(needed), [&](const EmbeddedFile& file) {
    return std::ranges::count(folders, std::filesystem::path(file.name).parent_path()) > 0;
  });
  return {{"games", registration}, {"modules", import_map(needed)}};
}

}  // namespace

std::optional<std::filesystem::path> module_of(const Game& game, std::span<const EmbeddedFile> player) {
  const std::string ending = fmt::format("/{}.js", game.module_name());
  const auto found =
      std::ranges::find_if(player, [&](const auto& file) { return file.name.ends_with(ending); });
  if (found == player.end()) return std::nullopt;
  return found->name;
}

std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player) {
  PageFields fields = script_fields(pack.games(), player);
  fields["title"] = xml_escaped(pack.title);
  fields["pack"] = player_data(pack, player);
  for (const std::string_view sheet : {"base.css", "page.css", "picker.css", "play.css", "help.css"}) {
    fields["style"] += file_named(player, sheet);
  }
  return filled_page(file_named(player, "page.html"), fields);
}

std::string_view file_named(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  if (found == files.end()) throw std::logic_error(fmt::format("the page has no file {}", name));
  return found->content;
}

std::string import_map(std::span<const EmbeddedFile> player, std::span<const EmbeddedFile> workbench) {
  Json imports;
  for (const auto& [folder, files] : {std::pair("player", player), std::pair("workbench", workbench)}) {
    for (const auto& [name, source] : files) {
      if (name.ends_with(".js")) imports[fmt::format("#{}/{}", folder, name)] = module_url(source);
    }
  }
  return json_line({{"imports", std::move(imports)}});
}

std::string filled_page(std::string_view html, const PageFields& fields) {
  // One pass, so that braces in a title are never taken for a field.
  std::string page;
  std::string_view rest = html;
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += rest.substr(0, open);
    page += fields.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

Json playable_scene(const Game& game, const Board& board, SceneWriter& scenes,
                    std::span<const EmbeddedFile> player) {
  return module_of(game, player) ? scenes.with_sprites(game, board) : scenes.with_graph(game, board);
}

}  // namespace levelsmith
