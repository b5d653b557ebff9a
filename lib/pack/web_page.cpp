#include "pack/web_page.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "core/text.hpp"
#include "formats/json_record.hpp"
#include "games/artist.hpp"
#include "render/recording.hpp"

namespace levelsmith {

namespace {

std::string_view player_file(std::span<const EmbeddedFile> player, std::string_view name) {
  const auto found = std::ranges::find(player, name, &EmbeddedFile::name);
  if (found == player.end()) throw std::logic_error(fmt::format("the player has no file {}", name));
  return found->content;
}

/// Appends a module, after those that it imports, to one script. The modules then share a scope, so they may
/// use only `import { names } from "./file.js";` and `export` before a declaration.
void append_module(std::span<const EmbeddedFile> player, std::string_view name,
                   std::set<std::string_view>& done, std::string& script) {
  if (!done.insert(name).second) return;
  std::string body;
  for (std::string_view rest = player_file(player, name); !rest.empty();) {
    if (rest.starts_with("import ")) {
      const std::size_t path = rest.find("\"./") + 3;
      const std::size_t end = rest.find("\";", path);
      append_module(player, rest.substr(path, end - path), done, script);
      rest.remove_prefix(end + 2);
    }
    if (rest.starts_with("export ")) rest.remove_prefix(rest.find(' ') + 1);
    const std::size_t line_length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    body += rest.substr(0, line_length);
    rest.remove_prefix(line_length);
  }
  script += body;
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
    for (const Lesson& lesson : game->artist().lessons()) {
      lessons.push_back({{"text", lesson.text}, {"scene", gallery.scene(*game, lesson.example)}});
    }
    data["games"][std::string(game->name())] = {{"title", game->artist().title()},
                                                {"lessons", std::move(lessons)}};
  }
  std::string boards;
  for (std::size_t i = 0; i < pack.levels.size(); ++i) {
    data["levels"].push_back(player_level(pack, i, gallery));
    boards += player_board(*pack.levels[i].level.game, pack.levels[i].level.board).dump();
  }
  data["key"] = fmt::format("{:016x}", XXH3_64bits(boards.data(), boards.size()));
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
  std::set<std::string_view> modules;
  append_module(player, "main.js", modules, fields["script"]);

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
