/** @import { Board, Point } from "#player/types.js" */

export const UP = 0;
export const RIGHT = 1;
export const DOWN = 2;
export const LEFT = 3;
export const DIRECTIONS = [UP, RIGHT, DOWN, LEFT];
export const DIRECTION_NAMES = ["up", "right", "down", "left"];
export const OUTSIDE = -1;

const ROW_STEPS = [-1, 0, 1, 0];
const COL_STEPS = [0, 1, 0, -1];

/** @type {(board: Board, cell: number) => number} */
export const rowOf = (board, cell) => Math.floor(cell / board.cols);

/** @type {(board: Board, cell: number) => number} */
export const colOf = (board, cell) => cell % board.cols;

/** @type {(board: Board, row: number, col: number) => number} */
export const cellAt = (board, row, col) =>
  row >= 0 && row < board.rows && col >= 0 && col < board.cols ? row * board.cols + col : OUTSIDE;

/** @type {(board: Board, cell: number, direction: number) => number} */
export const neighbour = (board, cell, direction) =>
  cellAt(board, rowOf(board, cell) + ROW_STEPS[direction], colOf(board, cell) + COL_STEPS[direction]);

/** @type {(board: Board, cell: number) => Point} */
export const centreOf = (board, cell) => ({ x: colOf(board, cell) + 0.5, y: rowOf(board, cell) + 0.5 });

/** @type {(point: Point, direction: number, distance: number) => Point} */
export const shifted = ({ x, y }, direction, distance) => ({
  x: x + COL_STEPS[direction] * distance,
  y: y + ROW_STEPS[direction] * distance,
});

/** @type {(from: Point, to: Point, progress: number) => Point} */
export const blend = (from, to, progress) => ({
  x: from.x + (to.x - from.x) * progress,
  y: from.y + (to.y - from.y) * progress,
});

/**
 * The direction that leads most nearly from one point to another.
 * @type {(from: Point, to: Point) => number}
 */
export const directionBetween = (from, to) => {
  if (Math.abs(to.x - from.x) >= Math.abs(to.y - from.y)) return to.x < from.x ? LEFT : RIGHT;
  return to.y < from.y ? UP : DOWN;
};

/**
 * The angle, in whole turns, that makes a drawing which faces right face this way.
 * @type {(direction: number) => number}
 */
export const turnsOf = (direction) => (direction - RIGHT) / 4;

/** @type {(board: Board, tiles: string) => number[]} */
export const cellsOf = (board, tiles) =>
  [...board.tiles].flatMap((tile, cell) => (tiles.includes(tile) ? [cell] : []));
