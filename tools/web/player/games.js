/** @import { Board, Game } from "#player/types.js" */

/**
 * The page fills this with the games that its pack has, by name.
 * @type {Record<string, Game>}
 */
export const games = {};

/** @type {(board: Board) => Game} */
export const gameOf = ({ game }) => games[game];
