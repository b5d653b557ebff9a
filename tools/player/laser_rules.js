/** @import { Board, Position, Rules } from "./types.js" */
import { DIRECTIONS, OUTSIDE, neighbour } from "./grid.js";

export const TURRETS = "^>v<";

/** @type {(board: Board, cell: number) => boolean} */
const isWalkable = (board, cell) => cell !== OUTSIDE && ".SG".includes(board.tiles[cell]);

/** @type {(board: Board, turret: number, phase: number) => number} */
export const facingOf = (board, turret, phase) => (TURRETS.indexOf(board.tiles[turret]) + phase) % 4;

/**
 * The open cells in a line from a cell, up to a wall, a turret or the edge.
 * @type {(board: Board, from: number, direction: number) => number[]}
 */
export const lineOfSight = (board, from, direction) => {
  const cells = [];
  let cell = neighbour(board, from, direction);
  for (; isWalkable(board, cell); cell = neighbour(board, cell, direction)) cells.push(cell);
  return cells;
};

/** @type {(board: Board, cell: number, phase: number) => boolean} */
const isInBeam = (board, cell, phase) =>
  DIRECTIONS.some((direction) => {
    const end = neighbour(board, lineOfSight(board, cell, direction).at(-1) ?? cell, direction);
    return (
      end !== OUTSIDE &&
      TURRETS.includes(board.tiles[end]) &&
      facingOf(board, end, phase) === (direction + 2) % 4
    );
  });

/** @type {(cell: number, phase: number) => Position} */
const robotAt = (cell, phase) => ({ pieces: [{ kind: "robot", id: 0, cells: [cell] }], phase });

/** @type {Rules} */
export const laserRules = {
  start: (board) => robotAt(board.tiles.indexOf("S"), 0),

  play(board, position, { direction }) {
    const target = neighbour(board, position.pieces[0].cells[0], direction);
    if (!isWalkable(board, target)) return { outcome: "refused", reason: "The way is blocked.", frames: [] };
    const next = robotAt(target, (position.phase + 1) % 4);
    if (isInBeam(board, target, next.phase))
      return { outcome: "lost", reason: "A laser hit you.", frames: [next] };
    return { outcome: board.tiles[target] === "G" ? "won" : "playing", reason: "", frames: [next] };
  },
};
