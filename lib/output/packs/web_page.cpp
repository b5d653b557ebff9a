#include "output/packs/web_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "engine/core/text.hpp"
#include "engine/game/artist.hpp"
#include "formats/write/records.hpp"
#include "output/pictures/recording.hpp"

namespace levelsmith {

namespace {

std::string_view player_file(std::span<const EmbeddedFile> player, std::string_view name) {
  const auto found = std::ranges::find(player, name, &EmbeddedFile::name);
  if (found == player.end()) throw std::logic_error(fmt::format("the player has no file {}", name));
  return found->content;
}

/// The module that exports a game: games/FOLDER/NAME.js.
std::filesystem::path module_of(const Game& game, std::span<const EmbeddedFile> player) {
  const std::string ending = fmt::format("/{}.js", game.name());
  const auto found =
      std::ranges::find_if(player, [&](const auto& file) { return file.name.ends_with(ending); });
  if (found == player.end()) throw std::logic_error(fmt::format("the player cannot play {}", game.name()));
  return found->name;
}

/// An import map with the modules that lie in these folders, each as a data: URL.
std::string import_map(std::span<const EmbeddedFile> player,
                       const std::vector<std::filesystem::path>& folders) {
  Json imports;
  for (const auto& [name, content] : player) {
    const std::filesystem::path folder = std::filesystem::path(name).parent_path();
    if (!name.ends_with(".js") || std::ranges::count(folders, folder) == 0) continue;
    std::string url = "data:text/javascript;charset=utf-8,";
    for (const char c : content) {
      // A URL drops line breaks and ends at `#`; `<` could end the script element.
      const bool is_special = std::string_view("\t\n\r%#?<").find(c) != std::string_view::npos;
      is_special ? url += fmt::format("%{:02X}", static_cast<int>(c)) : url += c;
    }
    imports[fmt::format("#player/{}", name)] = url;
  }
  return json_line({{"imports", std::move(imports)}});
}

/// The artwork of a page, in which each drawing stands once however many levels use it.
class Gallery {
 public:
  Json scene(const Game& game, const Board& board) {
    const Artist& artist = game.artist();
    const Rect bounds = artist.bounds(board.size);
    Json scene = player_board(game, board);
    scene["bounds"] = {{"x", bounds.x}, {"y", bounds.y}, {"width", bounds.width}, {"height", bounds.height}};
    scene["scenery"] = add([&](Canvas& canvas) { artist.draw_scenery(canvas, board, Medium::screen); });
    for (const Sprite& sprite : artist.sprites(board)) scene["sprites"][sprite.name] = add(sprite.draw);
    return scene;
  }

  Json take_drawings() { return std::move(drawings_); }

 private:
  std::size_t add(const std::function<void(Canvas&)>& draw) {
    Json steps = record_drawing(draw);
    const auto [known, is_new] = places_.try_emplace(steps.dump(), drawings_.size());
    if (is_new) drawings_.push_back(std::move(steps));
    return known->second;
  }

  Json drawings_ = Json::array();
  std::map<std::string, std::size_t> places_;
};

Json player_level(const Pack& pack, std::size_t index, Gallery& gallery) {
  const RatedLevel& rated = pack.levels[index];
  Json solution;
  if (pack.shows_solutions) {
    for (const Move move : rated.rating.answer.moves) {
      solution.push_back({{"actor", move.actor}, {"direction", index_of(move.direction)}});
    }
  }
  return {{"id", rated.id},
          {"name", rated.level.name},
          {"title", pack.title_of(index)},
          {"author", rated.level.author},
          {"par", rated.rating.answer.length},
          {"difficulty", difficulty_of(rated)},
          {"band", name_of(band_of_level(rated))},
          {"solution", std::move(solution)},
          {"scene", gallery.scene(*rated.level.game, rated.level.board)}};
}

/// Safe inside a script element, where only `<` could end it or start a comment.
std::string player_data(const Pack& pack) {
  Gallery gallery;
  Json data{{"title", pack.title}};
  for (const Game* game : pack.games()) {
    Json lessons;
    for (const RuleExample& lesson : game->artist().rule_examples()) {
      lessons.push_back({{"text", lesson.text}, {"scene", gallery.scene(*game, lesson.example)}});
    }
    data["games"][std::string(game->name())] = {{"title", game->about().title},
                                                {"lessons", std::move(lessons)}};
  }
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    Json& level = data["levels"].emplace_back(player_level(pack, i, gallery));
    if (!pack.worlds.empty()) level["world"] = pack.worlds[i];
    if (!pack.dates.empty()) level["date"] = pack.dates[i];
  }
  if (!pack.dates.empty()) data["daily"] = true;
  data["drawings"] = gallery.take_drawings();

  std::string text;
  for (const char c : json_line(data)) c == '<' ? text += "\\u003c" : text += c;
  return text;
}

}  // namespace

std::string pack_web_page(const Pack& pack, std::span<const EmbeddedFile> player) {
  std::map<std::string_view, std::string> fields{{"title", xml_escaped(pack.title)},
                                                 {"pack", player_data(pack)}};
  for (const std::string_view sheet : {"base.css", "picker.css", "play.css", "lessons.css"}) {
    fields["style"] += player_file(player, sheet);
  }
  std::vector<std::filesystem::path> folders{""};
  for (const Game* game : pack.games()) {
    const std::filesystem::path module = module_of(*game, player);
    folders.push_back(module.parent_path());
    fields["games"] += fmt::format(R"(import game{0} from "#player/{1}"; games["{2}"] = game{0};)",
                                   folders.size(), module.string(), game->name());
  }
  fields["modules"] = import_map(player, folders);

  // One pass over the template, so that braces in a title are never taken for a field.
  std::string page;
  std::string_view rest = player_file(player, "page.html");
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += rest.substr(0, open);
    page += fields.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

Json player_board(const Game& game, const Board& board) {
  constexpr std::array kinds{"bird", "block", "fruit"};
  Json pieces = Json::array();
  for (const Piece& piece : board.pieces) {
    Json cells;
    for (const Cell cell : piece.cells) cells.push_back(board.size.index(cell));
    pieces.push_back(
        {{"kind", kinds[static_cast<int>(piece.kind)]}, {"id", piece.id}, {"cells", std::move(cells)}});
  }
  return {{"game", game.name()},
          {"rows", board.size.rows},
          {"cols", board.size.cols},
          {"tiles", board.tiles},
          {"pieces", std::move(pieces)}};
}

}  // namespace levelsmith
