/** @import { Board, Game } from "#player/types.js" */
import { graphGame } from "#player/graph_game.js";

/**
 * The page fills this with the modules of its games, by name. A game may have none.
 * @type {Record<string, Game>}
 */
export const games = {};

/** @type {(board: Board) => Game} */
export const gameOf = (board) => ("graph" in board ? /** @type {Game} */ (graphGame) : games[board.game]);
