#include "engine/game/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "engine/core/text.hpp"
#include "games/puzzlescript/game/script_game.hpp"
#include "games/puzzlescript/language/scanner.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// A cell is a character of the legend. `objects: 2,5 crate target; 3,1 wall` lists all that is in cells that
/// none shows, by row and column from 1, and `started: yes` marks a position in play.
class ScriptNotation final : public Notation {
 public:
  explicit ScriptNotation(const ScriptGame& game) : Notation(game), game_(game), cast_(game.cast()) {
    if (cast_.empty_tile() != ' ') alphabet_ += cast_.empty_tile();
    for (const Symbol& symbol : cast_.symbols()) {
      if (symbol.character != 0 && symbol.character != cast_.empty_tile()) alphabet_ += symbol.character;
    }
    if (alphabet_.empty()) alphabet_ = ".";
    for (const char character : std::string(alphabet_)) {
      if (character >= 'a' && character <= 'z') alphabet_ += static_cast<char>(character - 'a' + 'A');
    }
  }

  [[nodiscard]] std::string_view alphabet() const override { return alphabet_; }

  [[nodiscard]] std::span<const std::string_view> extra_keys() const override {
    static constexpr std::array<std::string_view, 2> keys{"objects", "started"};
    return keys;
  }

  [[nodiscard]] Board read(BoardText text, Flaws& flaws) const override {
    const bool is_started = std::ranges::count(text.extras, Extra{"started", "yes"}) > 0;
    Board board = read_grid(text, is_started);
    std::vector<std::vector<int>> cells = items_by_cell(board);
    for (const auto& [key, value] : text.extras) {
      if (key == "started" && value != "yes" && value != "no")
        flaws.push_back({Harm::fatal, "bad-value", "'started' is yes or no"});
      std::istringstream listings(key == "objects" ? lower_case(value) : "");
      for (std::string listing; std::getline(listings, listing, ';');)
        read_listing(listing, board.size, cells, flaws);
    }
    board.pieces.clear();
    for (int index = 0; index < board.size.area(); ++index) {
      for (const int item : cells[index]) board.pieces.push_back(item_at(board.size.cell(index), item));
    }
    board.sort_pieces();
    return board;
  }

  [[nodiscard]] BoardText write(const Board& board) const override {
    BoardText text{board.size, {}, {}};
    for (const Symbol* symbol : cast_.spell(board, true))
      text.cells += symbol != nullptr ? symbol->character : alphabet_.front();
    const bool is_started = board.tiles.find(ground_in_play) != std::string::npos;
    if (is_started) text.extras.push_back({"started", "yes"});
    const Board shown = read_grid(text, is_started);
    if (cast_.position_of(shown) == cast_.position_of(board)) return text;
    const auto shown_cells = items_by_cell(shown);
    const auto cells = items_by_cell(board);
    std::string listings;
    for (int index = 0; index < board.size.area(); ++index) {
      if (cells[index] == shown_cells[index]) continue;
      const Cell cell = board.size.cell(index);
      listings += fmt::format("{}{},{}", listings.empty() ? "" : "; ", cell.row + 1, cell.col + 1);
      for (const int item : cells[index]) listings += ' ' + game_.about().items[item].noun;
    }
    text.extras.push_back({"objects", std::move(listings)});
    return text;
  }

 private:
  [[nodiscard]] Board read_grid(const BoardText& text, bool is_started) const {
    Board board{text.size, std::string(text.size.area(), cast_.empty_tile())};
    const std::string cells = lower_case(text.cells);
    for (int index = 0; index < text.size.area(); ++index) {
      const auto symbol = std::ranges::find(cast_.symbols(), cells[index], &Symbol::character);
      if (symbol == cast_.symbols().end()) continue;
      for (const int item : symbol->items) board.pieces.push_back(item_at(text.size.cell(index), item));
    }
    return is_started ? cast_.listing_of(cast_.position_of(board), ground_in_play) : board;
  }

  void read_listing(const std::string& listing, Size size, std::vector<std::vector<int>>& cells,
                    Flaws& flaws) const {
    std::istringstream words(listing);
    std::string place;
    if (!(words >> place)) return;
    const std::size_t comma = std::min(place.find(','), place.size() - 1);
    const Cell cell{whole_number(place.substr(0, comma)).value_or(0) - 1,
                    whole_number(place.substr(comma + 1)).value_or(0) - 1};
    if (place[comma] != ',' || !size.contains(cell)) {
      flaws.push_back({Harm::fatal, "bad-value",
                       fmt::format("{} in 'objects' is no row,column of the board", in_quotes(place))});
      return;
    }
    std::vector<int>& items = cells[size.index(cell)];
    items.clear();
    const std::vector<PieceType>& types = game_.about().items;
    for (std::string name; words >> name;) {
      const auto type = std::ranges::find(types, name, &PieceType::noun);
      if (type != types.end()) {
        items.push_back(static_cast<int>(type - types.begin()));
      } else {
        flaws.push_back({Harm::fatal, "bad-value", "the game has no object " + in_quotes(name), cell});
      }
    }
  }

  const ScriptGame& game_;
  const Cast& cast_;
  std::string alphabet_;
};

}  // namespace

std::unique_ptr<Notation> make_notation(const ScriptGame& game) {
  return std::make_unique<ScriptNotation>(game);
}

}  // namespace levelsmith::puzzlescript
