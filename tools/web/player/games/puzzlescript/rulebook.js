// The compiled rules that lib/games/puzzlescript/web/module_data.cpp writes. A cell has two slots for each
// collision layer: which object is there, from 1, and how it is about to move.

/** @typedef {[slot: number, set: number]} Test The slot must hold a value of that one of the `sets`. */
/** @typedef {{needsAll: boolean, tests: Test[]}} Thing What a name asks of a cell: all of the tests, or any. */

/**
 * @typedef {object} RuleCell
 * @property {Test[]} [tests]
 * @property {[slot: number, from: number, to: number][]} [changes] `from` is one of the `sets`.
 * @property {[slot: number, value: number][][]} [draws] One of each list is drawn by chance.
 * @property {number[]} [rigid] Layers in which a blocked movement bans the rule's group for the turn.
 * @property {boolean} [afterGap]
 */

/** @typedef {{way: number, patterns: RuleCell[][], commands: number, sounds?: string[], message?: string}} Rule */
/** @typedef {{rules: Rule[], isRandom: boolean, rigidNumber: number, loopsTo?: number}} Group */
/** @typedef {{count: "no" | "some" | "all", subject: Thing, place?: Thing}} WinCondition */

/**
 * @typedef {object} ScriptObject
 * @property {string} name
 * @property {number[]} pixels 5 by 5, each 0xRRGGBB or -1 for none.
 * @property {number} standIn The value in its layer that plays just the same; 0 for decoration.
 */

/**
 * @typedef {object} Rulebook
 * @property {ScriptObject[][]} layers From the bottom up.
 * @property {number[][]} sets Each has a 1 or a 0 for every value.
 * @property {number[][]} counted For each slot and value, its class. Repeating goes on while a class changes.
 * @property {Thing} player
 * @property {Group[]} early
 * @property {Group[]} late
 * @property {WinCondition[]} wins
 * @property {Record<string, string>} sounds The digits for an event, as `sfx0`, or `move SLOT VALUE WAY`.
 * @property {string} aim
 * @property {[slot: number, value: number]} background
 * @property {boolean} runsRulesOnStart
 * @property {boolean} requiresPlayerMovement
 */

/**
 * Cells count down each column in turn, which is the order that things move in.
 * @typedef {{rules: Rulebook, width: number, height: number, slots: number, values: Uint16Array}} Grid
 */

/** @typedef {{events: Set<string>, message?: string}} Heard What the turns of a move gave a player to notice. */

export const [STILL, UP, DOWN, LEFT, RIGHT, ACTION] = [0, 1, 2, 3, 4, 5];
export const [CANCEL, RESTART, WIN, AGAIN] = [1, 2, 4, 8];

/** @type {(grid: Grid, cell: number, test: Test) => boolean} */
export const passes = ({ rules, slots, values }, cell, test) =>
  rules.sets[test[1]][values[cell * slots + test[0]]] === 1;

/** @type {(grid: Grid, cell: number, thing: Thing) => boolean} */
const holds = (grid, cell, { needsAll, tests }) => {
  for (const test of tests) if (passes(grid, cell, test) !== needsAll) return !needsAll;
  return needsAll;
};

/** @type {(grid: Grid, thing: Thing) => number[]} */
export const cellsWith = (grid, thing) => {
  const cells = [];
  for (let cell = 0; cell < grid.width * grid.height; cell++) if (holds(grid, cell, thing)) cells.push(cell);
  return cells;
};

/** @type {(grid: Grid) => boolean} */
export const meetsWinConditions = (grid) =>
  grid.rules.wins.length > 0 &&
  grid.rules.wins.every(({ count, subject, place }) => {
    const cells = cellsWith(grid, subject);
    /** @type {(cell: number) => boolean} */
    const isPlaced = (cell) => !place || holds(grid, cell, place);
    return count === "all" ? cells.every(isPlaced) : cells.some(isPlaced) === (count === "some");
  });
