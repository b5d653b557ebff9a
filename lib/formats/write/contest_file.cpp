#include "formats/write/contest_file.hpp"

#include <fmt/core.h>

#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"

namespace levelsmith {

std::optional<std::string> contest_obstacle(const Level& level) {
  const Game& game = level.game->notation().contest_game();
  if (game.inspector().contest.max_cases == 0) return fmt::format("{} has no contest", game.name());
  const Board board = level.game->notation().contest_board(level.board);
  for (const Flaw& flaw : game.inspector().inspect(board)) {
    if (flaw.harm == Harm::warning) continue;
    return flaw.cell ? fmt::format("{} ({})", flaw.message, describe(*flaw.cell)) : flaw.message;
  }
  const BoardText text = game.notation().write(board);
  if (text.extras.empty()) return std::nullopt;
  return fmt::format("its grid cannot show '{}: {}'", text.extras.back().key, text.extras.back().value);
}

std::string contest_case(const Level& level) {
  const Notation& own = level.game->notation();
  const BoardText drawn = own.contest_game().notation().write(own.contest_board(level.board));
  std::string text = fmt::format("{} {}\n", drawn.size.rows, drawn.size.cols);
  for (int row = 0; row < drawn.size.rows; ++row) text.append(drawn.row(row)).push_back('\n');
  return text;
}

std::string contest_answer(int case_number, const Game* game, const Answer& answer) {
  if (answer.status == Status::solved) return fmt::format("Case #{}: {}\n", case_number, answer.length);
  const bool has_word = answer.status == Status::unsolvable && game != nullptr;
  return fmt::format("Case #{}: {}\n", case_number,
                     has_word ? game->notation().no_answer() : name_of(answer.status));
}

}  // namespace levelsmith
