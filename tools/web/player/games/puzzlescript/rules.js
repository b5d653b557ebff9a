// A level's start and its moves, as lib/games/puzzlescript/plain/interpreter.cpp plays them.

/** @import { Board, Move, Step } from "#player/types.js" */
/** @import { Grid, Heard, Rulebook } from "#player/games/puzzlescript/rulebook.js" */
import {
  ACTION,
  AGAIN,
  CANCEL,
  DOWN,
  LEFT,
  RESTART,
  RIGHT,
  STILL,
  UP,
  WIN,
  cellsWith,
  meetsWinConditions,
  passes,
} from "#player/games/puzzlescript/rulebook.js";
import { LongMove, Turns } from "#player/games/puzzlescript/turn.js";
import { colOf, rowOf } from "#player/grid.js";

/** @typedef {keyof typeof ENDINGS} Ending */

/**
 * @typedef {object} Start
 * @property {Uint16Array} values
 * @property {Ending} ending Unless it is `playing`, every move ends so.
 * @property {Ending} restart The win conditions are checked after a restart too.
 */

/** @typedef {Grid & {start: Start}} Position */

const CONTROL_KEYS = [UP, RIGHT, DOWN, LEFT, ACTION];
const MOST_AGAIN_TURNS = 10_000;
/** Of a very long `again`, the start and the end are enough to watch. */
const MOST_FRAMES = 200;
/** On these grounds a board lists its backgrounds too, and on the first the rules for the start have run. */
const [GROUND_IN_PLAY, GROUND_AT_START] = "()";

const ENDINGS = /** @type {const} */ ({
  playing: { outcome: "playing", reason: "" },
  won: { outcome: "won", reason: "" },
  refused: { outcome: "refused", reason: "" },
  restarted: { outcome: "lost", reason: "That ends the level." },
  endless: { outcome: "lost", reason: "That sets off something that never ends." },
});

/** @type {<G extends Grid>(grid: G) => G} */
const copyOf = (grid) => ({ ...grid, values: grid.values.slice() });

/** @type {(a: Grid, b: Grid) => boolean} */
const isSame = ({ values }, b) => values.every((value, place) => value === b.values[place]);

/**
 * In more than what chance has drawn.
 * @type {(a: Grid, b: Grid) => boolean}
 */
const differ = ({ rules, slots, values }, b) =>
  values.some((value, place) => {
    const other = b.values[place];
    return value !== other && rules.counted[place % slots][value] !== rules.counted[place % slots][other];
  });

/** @type {(before: Grid, after: Grid) => boolean} */
const playerStayed = (before, after) => {
  const { player } = before.rules;
  const cells = cellsWith(before, player);
  return cells.length > 0 && cells.every((cell) => player.tests.some((test) => passes(after, cell, test)));
};

/** @type {(grid: Grid, turns: Turns, restart: Ending, show?: () => void) => Ending} */
const runAgain = (grid, turns, restart, show) => {
  // Brent's method: a cycle comes back to the position at the last power of two.
  let landmark = copyOf(grid);
  for (let turn = 1; turn <= MOST_AGAIN_TURNS; turn++) {
    const before = copyOf(grid);
    const commands = turns.play(STILL);
    if (commands & CANCEL) {
      grid.values.set(before.values);
      return "playing";
    }
    const hasChanged = differ(before, grid);
    if (hasChanged) show?.();
    if (commands & RESTART) return restart;
    if (commands & WIN || (hasChanged && meetsWinConditions(grid))) return "won";
    if (!(commands & AGAIN) || !hasChanged) return "playing";
    if (!differ(landmark, grid)) break;
    if ((turn & (turn - 1)) === 0) landmark = copyOf(grid);
  }
  return "endless";
};

/**
 * The first turn can neither win nor restart, but those that `again` adds can.
 * @type {(grid: Grid) => Ending}
 */
const runStartRules = (grid) => {
  const before = copyOf(grid);
  const turns = new Turns(grid);
  const commands = turns.play(STILL);
  if (commands & CANCEL) grid.values.set(before.values);
  const goesOn = !(commands & RESTART) && commands & AGAIN && differ(before, grid);
  return goesOn ? runAgain(grid, turns, "restarted") : "playing";
};

/** @type {(before: Position, grid: Grid, key: number, show?: () => void, heard?: Heard) => Ending} */
const press = (before, grid, key, show, heard) => {
  const { ending: opening, restart } = before.start;
  if (opening !== "playing") return opening;
  const turns = new Turns(grid, heard);
  const commands = turns.play(key);
  if (heard && commands & CANCEL) heard.events = new Set(["cancel"]);
  if (commands & CANCEL || (grid.rules.requiresPlayerMovement && playerStayed(before, grid)))
    return "refused";
  if (commands & RESTART) return restart;
  if (commands & WIN || meetsWinConditions(grid)) return "won";
  let ending = /** @type {Ending} */ ("playing");
  if (commands & AGAIN && differ(before, grid)) {
    show?.();
    ending = runAgain(grid, turns, restart, show);
  }
  return ending === "playing" && isSame(before, grid) ? "refused" : ending;
};

/** @type {(run: () => Ending) => Ending} */
const withinLimit = (run) => {
  try {
    return run();
  } catch (error) {
    if (error instanceof LongMove) return "endless";
    throw error;
  }
};

/**
 * A cell without a background gets the first that the level shows.
 * @type {(grid: Grid) => void}
 */
const fillBackground = ({ rules, slots, values }) => {
  const [slot, usual] = rules.background;
  const shown = values.find((value, place) => value !== 0 && place % slots === slot) ?? usual;
  for (let place = slot; place < values.length; place += slots) values[place] ||= shown;
};

/** @type {(board: Board) => Grid} */
export const layOut = (board) => {
  const rules = /** @type {Rulebook} */ (board.moduleData);
  const slots = 2 * rules.layers.length;
  const values = new Uint16Array(board.tiles.length * slots);
  const objects = new Map(
    rules.layers.flatMap((layer, at) => layer.map(({ name }, index) => [name, [2 * at, index + 1]])),
  );
  for (const { kind, cells } of board.pieces) {
    const [slot, value] = objects.get(kind) ?? [];
    values[(colOf(board, cells[0]) * board.rows + rowOf(board, cells[0])) * slots + slot] = value;
  }
  const grid = { rules, width: board.cols, height: board.rows, slots, values };
  if (![GROUND_IN_PLAY, GROUND_AT_START].some((tile) => board.tiles.includes(tile))) fillBackground(grid);
  return grid;
};

/** @type {WeakMap<Board, Position>} */
const starts = new WeakMap();

/** @type {(board: Board) => Position} */
export const start = (board) => {
  const known = starts.get(board);
  if (known) return known;
  const grid = layOut(board);
  const runsRules = grid.rules.runsRulesOnStart && !board.tiles.includes(GROUND_IN_PLAY);
  const ending = runsRules ? withinLimit(() => runStartRules(grid)) : "playing";
  /** @type {Position} */
  const position = {
    ...grid,
    start: { values: grid.values, ending, restart: meetsWinConditions(grid) ? "won" : "restarted" },
  };
  starts.set(board, position);
  return position;
};

/** @type {(board: Board, position: Position, move: Move) => Step<Position>} */
export const play = (_board, position, { direction }) => {
  const now = copyOf(position);
  /** @type {Position[]} */
  const frames = [];
  const show = () => frames.length < MOST_FRAMES && frames.push(copyOf(now));
  const ending = withinLimit(() => press(position, now, CONTROL_KEYS[direction], show));
  if (ending === "refused") return { ...ENDINGS.refused, frames: [] };
  if (frames.length === 0 || !isSame(frames[frames.length - 1], now)) frames.push(now);
  return { ...ENDINGS[ending], frames };
};

/** @type {(board: Board, position: Position, move: Move) => {sounds: string[], message?: string}} */
export const cues = (_board, position, { direction }) => {
  /** @type {Heard} */
  const heard = { events: new Set() };
  withinLimit(() => press(position, copyOf(position), CONTROL_KEYS[direction], undefined, heard));
  const sounds = new Set([...heard.events].flatMap((event) => position.rules.sounds[event] ?? []));
  return { sounds: [...sounds], message: heard.message };
};
