// What the page says in words, on screen and to screen readers.

/** @import { Board, Piece, Position } from "./types.js" */
/** @import { Hint } from "./guide.js" */
import { counted } from "./dom.js";
import { DIRECTION_NAMES, actorsOf, colOf, rowOf } from "./grid.js";

const BIRD_COLOURS = ["red", "green", "blue", "yellow"];

/** @type {(id: number) => string} */
export const birdName = (id) => `${id < 4 ? "" : "other "}${BIRD_COLOURS[id % 4]} bird`;

/** @type {(board: Board) => string} */
export const describeAim = ({ game, pieces }) => {
  if (game === "laser-maze") return "Reach the flag. Amber cells will be hit after your next step.";
  const birds = pieces.filter(({ kind }) => kind === "bird").length > 1 ? "every bird" : "the bird";
  const opening = pieces.some(({ kind }) => kind === "fruit") ? "Eat all the fruit, then get" : "Get";
  return `${opening} ${birds} to the star.`;
};

/** @type {(hint: Hint, position: Position) => string} */
export const describeHint = (hint, position) => {
  if ("move" in hint) {
    const who = actorsOf(position).length > 1 ? `the ${birdName(hint.move.actor)} ` : "";
    return `Hint: move ${who}${DIRECTION_NAMES[hint.move.direction]}.`;
  }
  const undo = `undo ${counted(hint.undos, "move")}`;
  return hint.hopeless
    ? `Hint: there is no way to win from here, so ${undo}.`
    : `Hint: ${undo} to get back on track.`;
};

/** @type {(board: Board, position: Position) => string} */
export const describePosition = (board, position) => {
  /** @type {(piece: Piece) => string} */
  const place = ({ kind, id, cells: [cell] }) =>
    `${kind === "bird" ? birdName(id) : kind} at row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}`;
  return [`Board of ${board.rows} rows and ${board.cols} columns`, ...position.pieces.map(place)].join("; ");
};
