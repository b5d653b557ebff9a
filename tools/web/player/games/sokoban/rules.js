/** @import { Board, Move, Step } from "#player/types.js" */
import { DIRECTIONS, OUTSIDE, cellsOf, neighbour } from "#player/grid.js";

/** @typedef {{player: number, boxes: number[]}} Warehouse A box keeps its place in the list. */

/** @type {(board: Board, cell: number) => boolean} */
const isFloor = (board, cell) => cell !== OUTSIDE && board.tiles[cell] !== "#";

/** @type {(board: Board, cell: number) => boolean} */
export const isGoal = (board, cell) => ".*+".includes(board.tiles[cell]);

/**
 * The cells that can be reached from `starts`, each with the cell before it.
 * @type {(board: Board, starts: number[], mayStep: (to: number, direction: number) => boolean)
 *   => Map<number, {from: number, direction: number} | null>}
 */
const flood = (board, starts, mayStep) => {
  const reached = new Map();
  for (const cell of starts) reached.set(cell, null);
  for (const from of reached.keys()) {
    for (const direction of DIRECTIONS) {
      const to = neighbour(board, from, direction);
      if (isFloor(board, to) && !reached.has(to) && mayStep(to, direction))
        reached.set(to, { from, direction });
    }
  }
  return reached;
};

/** @type {WeakMap<Board, {room: Set<number>, alive: Set<number>}>} */
const floors = new WeakMap();

/**
 * The cells inside the walls, and those from which a lone box can be pushed to a goal.
 * @param {Board} board
 */
const floorOf = (board) => {
  /** @type {(to: number, direction: number) => boolean} */
  const canPull = (to, direction) => isFloor(board, neighbour(board, to, direction));
  const floor = floors.get(board) ?? {
    room: new Set(flood(board, cellsOf(board, "@+"), () => true).keys()),
    alive: new Set(flood(board, cellsOf(board, ".*+"), canPull).keys()),
  };
  floors.set(board, floor);
  return floor;
};

/** @type {(board: Board) => Warehouse} */
export const start = (board) => ({ player: cellsOf(board, "@+")[0], boxes: cellsOf(board, "$*") });

/** @type {(board: Board, warehouse: Warehouse, move: Move) => Step<Warehouse>} */
export const play = (board, warehouse, { direction }) => {
  const player = neighbour(board, warehouse.player, direction);
  if (!isFloor(board, player)) return { outcome: "refused", reason: "The way is blocked.", frames: [] };
  if (!warehouse.boxes.includes(player))
    return { outcome: "playing", reason: "", frames: [{ ...warehouse, player }] };
  const behind = neighbour(board, player, direction);
  if (!isFloor(board, behind) || warehouse.boxes.includes(behind))
    return { outcome: "refused", reason: "That box has no room to move.", frames: [] };
  const boxes = warehouse.boxes.map((box) => (box === player ? behind : box));
  const isWon = boxes.every((box) => isGoal(board, box) || !floorOf(board).room.has(box));
  return { outcome: isWon ? "won" : "playing", reason: "", frames: [{ player, boxes }] };
};

/** @type {(board: Board, warehouse: Warehouse) => boolean} */
export const isDead = (board, { boxes }) => {
  const { room, alive } = floorOf(board);
  return boxes.some((box) => room.has(box) && !alive.has(box));
};

/** @type {(board: Board, warehouse: Warehouse, target: number) => Move[]} */
export const walkTo = (board, { player, boxes }, target) => {
  const reached = flood(board, [player], (cell) => !boxes.includes(cell));
  const moves = [];
  for (let link = reached.get(target); link; link = reached.get(link.from))
    moves.unshift({ actor: 0, direction: link.direction });
  return moves;
};
