// What a player presses: the four steps, and then a game's actions.

/** @import { Board } from "#player/types.js" */
import { element } from "#player/dom.js";
import { DIRECTIONS, DIRECTION_NAMES } from "#player/grid.js";

export const FIRST_ACTION = DIRECTIONS.length;

/** @type {(control: number) => boolean} */
export const isStep = (control) => control < FIRST_ACTION;

/**
 * All that a move's `direction` can be.
 * @type {(board: Board) => number[]}
 */
export const controlsOf = ({ actions = [] }) => [...Array(FIRST_ACTION + actions.length).keys()];

/** @type {(board: Board, control: number) => string} */
export const controlName = ({ actions = [] }, control) =>
  DIRECTION_NAMES[control] ?? actions[control - FIRST_ACTION].name;

/**
 * The first action is X, whatever its letter. Another has its letter, where the page has no other use for it.
 * @type {(board: Board) => Record<string, number>}
 */
export const actionKeys = ({ actions = [] }) =>
  Object.fromEntries(actions.map(({ letter }, place) => [place === 0 ? "x" : letter, FIRST_ACTION + place]));

/** @type {(board: Board, press: (control: number) => void) => HTMLElement[]} */
export const actionButtons = (board, press) =>
  Object.entries(actionKeys(board)).map(([key, control]) => {
    const [name, shortcut] = [controlName(board, control), key.toUpperCase()];
    const label = [
      name[0].toUpperCase() + name.slice(1),
      element("kbd", { "aria-hidden": "true" }, shortcut),
    ];
    const button = element("button", { "aria-keyshortcuts": shortcut }, ...label);
    button.addEventListener("click", () => press(control));
    return button;
  });
