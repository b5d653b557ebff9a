// What the page says in words, on screen and to screen readers.

/** @import { Attempt } from "#player/attempt.js" */
/** @import { Hint } from "#player/hints.js" */
import { controlName, controlsOf, isStep } from "#player/controls.js";
import { counted } from "#player/dom.js";
import { colOf, rowOf } from "#player/grid.js";

/** @type {(hint: Hint, attempt: Attempt) => string} */
export const describeHint = (hint, { board, actors, mover }) => {
  if ("move" in hint) {
    const { direction } = hint.move;
    const [name, who] = [controlName(board, direction), actors.length > 1 ? ` the ${mover?.name}` : ""];
    return isStep(direction) ? `Hint: move${who} ${name}.` : `Hint: press ${name}${who && ` with${who}`}.`;
  }
  if (hint.undos === 0) return "You can win from here.";
  const undo = `undo ${counted(hint.undos, "move")}`;
  return hint.fewest
    ? `Hint: there is no way to win from here, so ${undo}.`
    : `Hint: ${undo} to reach a known way to win. There may be a nearer one.`;
};

/**
 * Empty while the chosen actor has a move that does not lose.
 * @type {(attempt: Attempt) => string}
 */
export const describeStuck = ({ game, board, position, actors, mover, selected: actor }) => {
  const outcomes = controlsOf(board).map(
    (direction) => game.play(board, position, { actor, direction }).outcome,
  );
  if (outcomes.includes("playing") || outcomes.includes("won")) return "";
  const advice = actors.length > 1 ? "Choose another, or undo." : "Undo, or restart.";
  return `The ${mover?.name} has no ${outcomes.includes("lost") ? "safe " : ""}move left. ${advice}`;
};

/** @type {(attempt: Attempt) => string} */
export const describeState = (attempt) => {
  const { state, reason, moves, game, board } = attempt;
  if (state === "won") return `Solved in ${counted(moves.length, "move")}.`;
  if (state === "lost") return `${reason} Undo, or restart.`;
  return moves.length === 0 ? game.aim(board) : describeStuck(attempt);
};

/** @type {(attempt: Attempt) => string} */
export const describePosition = ({ game, board, position, actors }) => {
  const places = (game.pieces?.(position) ?? actors).map(
    ({ name, cells: [cell] }) => `${name} at row ${rowOf(board, cell) + 1}, column ${colOf(board, cell) + 1}`,
  );
  return [`Board of ${board.rows} rows and ${board.cols} columns`, ...places].join("; ");
};
