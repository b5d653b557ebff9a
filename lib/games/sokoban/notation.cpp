#include "engine/game/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "games/sokoban/sokoban.hpp"

namespace levelsmith::sokoban {
namespace {

/// Letters in either case; a count before a letter or a group in brackets repeats it.
class LurdReader {
 public:
  ParsedMoves read(std::string_view text) && {
    for (int at = 0; at < std::ssize(text); ++at) {
      if (std::string error = take(text[at], at); !error.empty())
        return {.error = std::move(error), .error_offset = at};
    }
    if (!groups_.empty())
      return {.error = "this bracket is never closed", .error_offset = groups_.back().offset};
    return std::move(parsed_);
  }

 private:
  static constexpr std::int64_t most_moves = 1'000'000;

  struct Group {
    std::size_t first_move = 0;
    std::int64_t times = 1;
    int offset = 0;
  };

  /// This and the next return what is wrong, if anything.
  std::string take(char character, int offset) {
    if (is_digit(character)) count_ = std::min(10 * count_.value_or(0) + character - '0', most_moves + 1);
    const std::optional<Direction> direction = direction_of_letter(character);
    if (direction || character == '(')
      groups_.push_back({parsed_.moves.size(), std::exchange(count_, {}).value_or(1), offset});
    if (direction) {
      parsed_.moves.emplace_back(0, *direction);
      parsed_.offsets.push_back(offset);
    }
    return direction || character == ')' ? close_group() : "";
  }

  std::string close_group() {
    if (groups_.empty()) return "this bracket closes no group";
    if (count_) return "a count stands before its move or group";
    const Group group = groups_.back();
    groups_.pop_back();
    const auto length = static_cast<std::int64_t>(parsed_.moves.size() - group.first_move);
    const std::int64_t more = length * (group.times - 1);
    if (group.times == 0 || std::ssize(parsed_.moves) + more > most_moves)
      return fmt::format("a count is at least 1, and makes at most {} moves in all", most_moves);
    for (std::int64_t i = 0; i < more; ++i) {
      parsed_.moves.push_back(parsed_.moves[group.first_move + i]);
      parsed_.offsets.push_back(parsed_.offsets[group.first_move + i]);
    }
    return "";
  }

  std::optional<std::int64_t> count_;
  std::vector<Group> groups_;
  ParsedMoves parsed_;
};

class LurdNotation final : public Notation {
 public:
  using Notation::Notation;

  [[nodiscard]] Likeness likeness(std::string_view cells) const override {
    const auto boxes = std::ranges::count_if(cells, has_box);
    if (boxes == 0 || cells.find(wall) == std::string_view::npos) return Likeness::none;
    // Another game's board with a stray `*` has at least two letters: its player and its goal.
    const auto letters = std::ranges::count_if(cells, [](char cell) { return cell >= 'A' && cell <= 'Z'; });
    return letters <= boxes ? Likeness::certain : Likeness::none;
  }

  /// What is not LURD may still be words, arrows or counts that follow their moves.
  [[nodiscard]] ParsedMoves read_moves(const Board& board, std::string_view text) const override {
    text = trimmed_right(text);
    const bool is_lurd = text.find_first_not_of("lurdLURD0123456789() \t\r\n") == std::string_view::npos &&
                         !text.empty() && !is_digit(text.back());
    return is_lurd ? LurdReader().read(text) : Notation::read_moves(board, text);
  }

  /// It walks the tiles itself, as the rules make no move once a level is won, which it may be from the
  /// start. From a move that is blocked on, all are spelt as steps.
  [[nodiscard]] std::string write_moves(const Board& start, std::span<const Move> moves) const override {
    Board board = start;
    Cell at = board.size.cell(
        static_cast<int>(std::ranges::find_if(board.tiles, has_player) - board.tiles.begin()));
    const auto is_open = [&](Cell cell) { return board.size.contains(cell) && board.at(cell) != wall; };
    bool is_blocked = false;
    std::string text;
    for (const Move move : moves) {
      at = target_of(at, move);
      const Cell beyond = target_of(at, move);
      is_blocked |=
          !is_open(at) || (has_box(board.at(at)) && (!is_open(beyond) || has_box(board.at(beyond))));
      const bool pushes = !is_blocked && has_box(board.at(at));
      if (pushes) std::swap(board.at(at), board.at(beyond));
      text += (pushes ? "URDL" : "urdl")[move.control];
    }
    return text;
  }

  [[nodiscard]] std::vector<SolutionCount> solution_counts(const Board& board,
                                                           std::span<const Move> moves) const override {
    // Without moves, the board need not be playable.
    if (moves.empty()) return {{"pushes", 0}};
    const auto pushes =
        std::ranges::count_if(write_moves(board, moves), [](char move) { return move < 'a'; });
    return {{"pushes", static_cast<int>(pushes)}};
  }
};

}  // namespace

std::shared_ptr<const Notation> make_notation(const Game& game) {
  return std::make_shared<LurdNotation>(game);
}

}  // namespace levelsmith::sokoban
