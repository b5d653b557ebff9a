#include <cstdlib>
#include <string_view>

#include "engine/game/inspector.hpp"
#include "engine/game/notation.hpp"
#include "engine/game/playthrough.hpp"
#include "engine/search/solver.hpp"
#include "games/puzzlescript/game/script_game.hpp"

namespace levelsmith::puzzlescript {
namespace {

/// Aborts unless a refusal has a cause, a level survives its text, and the plain engine replays what the fast
/// one finds.
void fuzz_script(std::string_view text) try {
  looks_like_script(text);
  const ScriptGame game(text);
  if (game.script().levels.empty()) return;
  const Board board = game.level(0);
  Flaws flaws = game.inspector().inspect(board);
  if (has_fatal(flaws) || board.size.area() > 64) return;
  if (level_id(game, game.notation().read(game.notation().write(board), flaws)) != level_id(game, board))
    std::abort();
  const Answer answer = Solver().solve(game, board, {.max_states = 20}, Want::moves);
  if (answer.status == Status::solved && !replay(game, board, answer.moves).wins()) std::abort();
} catch (const ScriptError& error) {
  if (error.mistake.cause.empty()) std::abort();
}

}  // namespace
}  // namespace levelsmith::puzzlescript

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  levelsmith::puzzlescript::fuzz_script({reinterpret_cast<const char*>(data), size});
  return 0;
}
