#include "games/puzzlescript/game/cast.hpp"

#include <algorithm>
#include <map>

namespace levelsmith::puzzlescript {

Cast::Cast(const Script& script, const Essence& essence)
    : script_(script), essence_(essence), items_(essence.order.size()) {
  for (int item = 0; item < std::ssize(items_); ++item) items_[object_of(item)] = item;
  if (script.layers[script.objects[script.background].layer].size() == 1) unlisted_ = script.background;
  add_symbols();
}

void Cast::add_symbols() {
  std::string spares = "abcdefghijklmnopqrstuvwxyz0123456789@$%&*+!?^_<>[]{}|-.#";
  for (const Glyph& glyph : script_.glyphs)
    std::erase_if(spares, [&](char spare) { return glyph.character == static_cast<char32_t>(spare); });
  for (const Glyph& glyph : script_.glyphs) {
    Symbol symbol{.written = glyph.character};
    if (glyph.character > ' ' && glyph.character <= '~') {
      symbol.character = static_cast<char>(glyph.character);
    } else if (!spares.empty()) {
      symbol.character = spares.front();
      spares.erase(0, 1);
    }
    // No level can use it, as it closes a comment.
    if (symbol.character == ground_at_start) continue;
    for (const int object : glyph.objects) {
      if (object != unlisted_) symbol.items.push_back(item_of(object));
    }
    std::ranges::sort(symbol.items);
    if (symbol.items.empty() && symbol.character != 0 && empty_ == ' ') empty_ = symbol.character;
    symbols_.push_back(std::move(symbol));
  }
}

Tile Cast::tile_for(const Symbol& symbol) const {
  const auto has = [&](const auto& holds) {
    return std::ranges::any_of(symbol.items,
                               [&](int item) { return holds(essence_.parts[object_of(item)]); });
  };
  Tile tile{.character = symbol.character, .items = symbol.items};
  for (const int item : symbol.items)
    tile.noun += (tile.noun.empty() ? "" : " and ") + script_.objects[object_of(item)].name;
  if (has([](const Part& part) { return part.is_player; })) {
    tile.role = Role::player;
  } else if (has([](const Part& part) { return part.is_wall && !part.is_wanted; })) {
    tile.role = Role::wall;
  } else if (has([](const Part& part) { return part.is_wanted; })) {
    tile.role = has([](const Part& part) { return part.changes; }) ? Role::piece : Role::goal;
  }
  tile.blocks = has([](const Part& part) { return part.is_wall; });
  tile.is_rare = !has([](const Part& part) { return part.stand_in >= 0; });
  return tile;
}

void Cast::declare(Declaration& about) const {
  for (const int object : essence_.order)
    about.items.push_back({.noun = script_.objects[object].name, .layer = script_.objects[object].layer});
  about.tiles.push_back({empty_, script_.objects[script_.background].name, Role::empty});
  for (const Symbol& symbol : symbols_) {
    if (symbol.character != 0 && std::ranges::count(about.tiles, symbol.items, &Tile::items) == 0)
      about.tiles.push_back(tile_for(symbol));
  }
  about.tiles.push_back({.character = ground_in_play, .noun = "ground in play", .is_rare = true});
}

Board Cast::board_of(const std::vector<std::u32string>& rows) const {
  const Size size{static_cast<int>(rows.size()), static_cast<int>(rows.front().size())};
  Board board{size, std::string(size.area(), empty_)};
  for (int index = 0; index < size.area(); ++index) {
    const Cell cell = size.cell(index);
    for (const int item : std::ranges::find(symbols_, rows[cell.row][cell.col], &Symbol::written)->items) {
      board.pieces.push_back(item_at(cell, item));
    }
  }
  return board;
}

Board Cast::listing_of(const Position& position, char ground) const {
  const Size size{position.height, position.width};
  Board board{size, std::string(size.area(), ground)};
  std::vector<int> items;
  for (int index = 0; index < size.area(); ++index) {
    const Cell cell = size.cell(index);
    items.clear();
    for (int layer = 0; layer < std::ssize(script_.layers); ++layer) {
      const Value value = position.at(position.cell(cell.col, cell.row), object_slot(layer));
      if (value != 0) items.push_back(item_of(script_.layers[layer][value - 1]));
    }
    std::ranges::sort(items);
    for (const int item : items) board.pieces.push_back(item_at(cell, item));
  }
  return board;
}

Board Cast::board_of(const Position& position) const {
  bool is_level = !script_.prelude.runs_rules_on_start;
  const int slot = object_slot(script_.objects[script_.background].layer);
  for (int cell = 0; cell < position.cells(); ++cell) is_level = is_level && position.at(cell, slot) != 0;
  Board board = listing_of(position, is_level ? empty_ : ground_in_play);
  if (is_level)
    std::erase_if(board.pieces, [&](const Piece& piece) { return object_of(piece.type) == unlisted_; });
  return board;
}

Position Cast::position_of(const Board& board) const {
  Position position(script_, board.size.cols, board.size.rows);
  for (const Piece& piece : board.pieces) {
    const Object& object = script_.objects[object_of(piece.type)];
    position.at(position.cell(piece.cells.front().col, piece.cells.front().row), object_slot(object.layer)) =
        object.value;
  }
  if (board.tiles.find_first_of({ground_in_play, ground_at_start}) == std::string::npos)
    fill_background(script_, position);
  return position;
}

bool Cast::is_background(int item) const {
  return script_.objects[object_of(item)].layer == script_.objects[script_.background].layer;
}

const Symbol* Cast::closest_symbol(const std::vector<int>& items, int backdrop, bool needs_ascii) const {
  const bool has_background = std::ranges::any_of(items, [&](int item) { return is_background(item); });
  const Symbol* best = nullptr;
  int best_score = 0;
  for (const Symbol& symbol : symbols_) {
    if (needs_ascii && symbol.character == 0) continue;
    if (symbol.items == items) return &symbol;
    // Sameness in play counts most, then in looks; the backdrop comes by itself.
    int score = 0;
    for (const int item : symbol.items) {
      const bool is_there = std::ranges::binary_search(items, item);
      const int worth = item == backdrop ? 0 : essence_.parts[object_of(item)].stand_in >= 0 ? 100 : 1;
      score += is_there ? worth : item == backdrop && !has_background ? 0 : -1000;
    }
    if (best == nullptr || score > best_score) {
      best = &symbol;
      best_score = score;
    }
  }
  return best;
}

std::vector<const Symbol*> Cast::spell(const Board& board, bool needs_ascii) const {
  const int layer = script_.objects[script_.background].layer;
  const Value shown = position_of(board).at(0, object_slot(layer));
  const int backdrop = item_of(shown != 0 ? script_.layers[layer][shown - 1] : script_.background);
  std::map<std::vector<int>, const Symbol*> known;
  std::vector<const Symbol*> spelt;
  for (const std::vector<int>& items : items_by_cell(board)) {
    const auto [place, is_new] = known.try_emplace(items);
    if (is_new) place->second = closest_symbol(items, backdrop, needs_ascii);
    spelt.push_back(place->second);
  }
  return spelt;
}

std::vector<std::vector<int>> items_by_cell(const Board& board) {
  std::vector<std::vector<int>> cells(board.size.area());
  for (const Piece& piece : board.pieces) cells[board.size.index(piece.cells.front())].push_back(piece.type);
  for (std::vector<int>& items : cells) std::ranges::sort(items);
  return cells;
}

}  // namespace levelsmith::puzzlescript
