/** @import { Board, Move, Step } from "#player/types.js" */
import { DIRECTIONS, OUTSIDE, neighbour } from "#player/grid.js";

/** @typedef {{robot: number, phase: number}} Maze `phase` is the turrets' quarter turns, from 0 to 3. */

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

/** @type {(board: Board, maze: Maze, move: Move) => Step<Maze>} */
export const play = (board, maze, { direction }) => {
  const robot = neighbour(board, maze.robot, direction);
  if (!isWalkable(board, robot)) return { outcome: "refused", reason: "The way is blocked.", frames: [] };
  const frames = [{ robot, phase: (maze.phase + 1) % 4 }];
  if (isInBeam(board, robot, frames[0].phase)) return { outcome: "lost", reason: "A laser hit you.", frames };
  return { outcome: board.tiles[robot] === "G" ? "won" : "playing", reason: "", frames };
};
