// Both Snakebird games, as docs/rules.md gives them. A position is its pieces; a bird's head is its first cell.

/** @import { Board, Game, Piece, Step } from "#player/types.js" */
import { DOWN, OUTSIDE, cellAt, colOf, neighbour, rowOf } from "#player/grid.js";

/** @typedef {{piece: Piece, portal: number}} Trigger */

const GROUND = "#";
const SPIKE = "|";
const WATER = "~";
const PORTAL = "O";
export const EXIT = "X";
const DROWNED = "A bird fell into the sea.";

/** @type {(pieces: Piece[]) => Piece[]} */
export const birdsOf = (pieces) => pieces.filter(({ kind }) => kind === "bird");

/** @type {(pieces: Piece[]) => boolean} */
export const hasFruit = (pieces) => pieces.some(({ kind }) => kind === "fruit");

/** @type {(pieces: Piece[]) => string} */
export const keyOf = (pieces) => pieces.map(({ kind, id, cells }) => `${kind}${id}:${cells}`).join("");

/** @type {(pieces: Piece[], cell: number) => Piece | undefined} */
const pieceAt = (pieces, cell) => pieces.find(({ cells }) => cells.includes(cell));

/** @type {(board: Board, cell: number) => boolean} */
const isClear = (board, cell) =>
  cell !== OUTSIDE && board.tiles[cell] !== GROUND && board.tiles[cell] !== SPIKE;

/** @type {(reason: string) => Step<Piece[]>} */
const refusal = (reason) => ({ outcome: "refused", reason, frames: [] });

/**
 * Gives some pieces new cells, and notes the portals that they newly cover.
 * @type {(board: Board, pieces: Piece[], moved: Map<Piece, number[]>) => {pieces: Piece[], triggers: Trigger[]}}
 */
const relocate = (board, pieces, moved) => {
  /** @type {Trigger[]} */
  const triggers = [];
  const next = pieces.map((old) => {
    const cells = moved.get(old);
    if (!cells) return old;
    const piece = { ...old, cells };
    for (const cell of cells) {
      if (board.tiles[cell] === PORTAL && !old.cells.includes(cell)) triggers.push({ piece, portal: cell });
    }
    return piece;
  });
  return { pieces: next, triggers };
};

/**
 * Where each pushed piece goes; null when the push is refused.
 * @type {(board: Board, pieces: Piece[], pusher: Piece, first: Piece, direction: number)
 *   => Map<Piece, number[]> | null}
 */
const push = (board, pieces, pusher, first, direction) => {
  const moved = new Map();
  const chain = new Set([first]);
  for (const piece of chain) {
    const cells = piece.cells.map((cell) => neighbour(board, cell, direction));
    for (const cell of cells) {
      const other = cell === pusher.cells.at(-1) ? undefined : pieceAt(pieces, cell);
      if (!isClear(board, cell) || other === pusher || other?.kind === "fruit") return null;
      if (other) chain.add(other);
    }
    moved.set(piece, cells);
  }
  return moved;
};

/**
 * The pieces after a jump through the portals; null when there is no room.
 * @type {(board: Board, pieces: Piece[], trigger: Trigger) => Piece[] | null}
 */
const jump = (board, pieces, { piece, portal }) => {
  const arrival = board.tiles.indexOf(PORTAL) + board.tiles.lastIndexOf(PORTAL) - portal;
  const rows = rowOf(board, arrival) - rowOf(board, portal);
  const cols = colOf(board, arrival) - colOf(board, portal);
  const cells = piece.cells.map((cell) =>
    cellAt(board, rowOf(board, cell) + rows, colOf(board, cell) + cols),
  );
  const fits = cells.every((cell) => isClear(board, cell) && (pieceAt(pieces, cell) ?? piece) === piece);
  return fits ? pieces.map((other) => (other === piece ? { ...piece, cells } : other)) : null;
};

/** @type {(board: Board, pieces: Piece[]) => Piece[]} */
const withoutLeavers = (board, pieces) =>
  hasFruit(pieces)
    ? pieces
    : pieces.filter(({ kind, cells }) => kind !== "bird" || board.tiles[cells[0]] !== EXIT);

/**
 * The pieces that nothing holds.
 * @type {(board: Board, pieces: Piece[]) => Piece[]}
 */
const loosePieces = (board, pieces) => {
  const heldCells = new Set();
  /** @type {(piece: Piece) => boolean} */
  const isHeld = ({ kind, cells }) =>
    kind === "fruit" ||
    cells.some((cell) => {
      const below = neighbour(board, cell, DOWN);
      const tile = board.tiles[below];
      return tile === GROUND || (tile === SPIKE && kind === "block") || heldCells.has(below);
    });
  let loose = pieces;
  for (let held = loose.filter(isHeld); held.length > 0; held = loose.filter(isHeld)) {
    for (const { cells } of held) cells.forEach((cell) => heldCells.add(cell));
    loose = loose.filter((piece) => !held.includes(piece));
  }
  return loose;
};

/** @type {(board: Board, piece: Piece) => boolean} */
const isSunk = (board, { cells }) =>
  cells.some((cell) => cell >= board.tiles.length || board.tiles[cell] === WATER);

/**
 * Why a bird has died; empty if it has not.
 * @type {(board: Board, bird: Piece) => string}
 */
export const causeOfDeath = (board, bird) => {
  if (isSunk(board, bird)) return DROWNED;
  return bird.cells.some((cell) => board.tiles[cell] === SPIKE) ? "A bird hit the spikes." : "";
};

/**
 * Everything that follows a move.
 * @type {(board: Board, moved: {pieces: Piece[], triggers: Trigger[]}) => Step<Piece[]>}
 */
const settle = (board, { pieces, triggers }) => {
  /** @type {Piece[][]} */
  const frames = [];
  /** @type {(next: Piece[]) => Piece[]} */
  const shown = (next) => {
    frames.push(next.filter((piece) => piece.kind !== "block" || !isSunk(board, piece)));
    return frames[frames.length - 1];
  };
  const afterJumps = new Set();
  for (;;) {
    pieces = shown(pieces);
    const reason = birdsOf(pieces).reduce((cause, bird) => cause || causeOfDeath(board, bird), "");
    if (reason) return { outcome: "lost", reason, frames };
    triggers = triggers.filter(({ piece }) => !isSunk(board, piece));
    const jumped = triggers.length === 1 ? jump(board, pieces, triggers[0]) : null;
    if (jumped) {
      pieces = shown(jumped);
      if (pieces.some((piece) => isSunk(board, piece))) return { outcome: "lost", reason: DROWNED, frames };
      const key = keyOf(pieces);
      if (afterJumps.has(key)) return { outcome: "lost", reason: "The fall never ends.", frames };
      afterJumps.add(key);
    }
    const staying = withoutLeavers(board, pieces);
    if (staying.length < pieces.length) pieces = shown(staying);
    if (!pieces.some(({ kind }) => kind === "bird")) return { outcome: "won", reason: "", frames };

    const loose = loosePieces(board, pieces);
    if (loose.length === 0) return { outcome: "playing", reason: "", frames };
    const dropped = new Map(loose.map((piece) => [piece, piece.cells.map((cell) => cell + board.cols)]));
    ({ pieces, triggers } = relocate(board, pieces, dropped));
  }
};

/** @type {(mayPush: boolean) => Game<Piece[]>["play"]} */
export const moveRule =
  (mayPush) =>
  (board, pieces, { actor, direction }) => {
    const bird = pieces.find(({ kind, id }) => kind === "bird" && id === actor);
    if (!bird) return refusal("That bird has left.");
    const target = neighbour(board, bird.cells[0], direction);
    const met = pieceAt(pieces, target);
    if (target === OUTSIDE || board.tiles[target] === GROUND || met === bird)
      return refusal("The way is blocked.");
    if (met?.kind === "fruit") {
      const uneaten = pieces.filter((piece) => piece !== met);
      return settle(board, relocate(board, uneaten, new Map([[bird, [target, ...bird.cells]]])));
    }
    if (met && !mayPush) return refusal("Birds cannot push each other.");
    const moved = met ? push(board, pieces, bird, met, direction) : new Map();
    if (!moved) return refusal("That cannot be pushed.");
    return settle(board, relocate(board, pieces, moved.set(bird, [target, ...bird.cells.slice(0, -1)])));
  };
