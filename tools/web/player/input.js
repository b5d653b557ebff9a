/** @import { Point } from "#player/types.js" */
/** @import { PlayView } from "#player/play_view.js" */
/** @import { Sounds } from "#player/sounds.js" */
import { FIRST_ACTION, actionKeys } from "#player/controls.js";
import { part } from "#player/dom.js";
import { DIRECTION_NAMES, directionBetween } from "#player/grid.js";
import { ARROW_KEYS, nameOfKey } from "#player/keys.js";
import { focusBoard } from "#player/play_panel.js";

const LETTER_KEYS = ["w", "d", "s", "a"];
const SWIPE_PX = 24;

/**
 * What a key does; undefined for one that is left to the browser.
 * @type {(view: PlayView, event: KeyboardEvent) => (() => void) | undefined}
 */
const actionOfKey = (view, event) => {
  const key = nameOfKey(event);
  if (key === "z" || key === "u" || key === "Backspace") return () => view.undo();
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const direction = Math.max(ARROW_KEYS.indexOf(key), LETTER_KEYS.indexOf(key));
  if (direction >= 0) return () => view.move(direction);
  if (key === "r") return () => view.restart();
  if (key === "h") return () => view.hint();
  if (key === "Escape") return () => part("back").click();
  if (/^[1-8]$/.test(key)) return () => view.selectNth(Number(key) - 1);
  const action = actionKeys(view.attempt.board)[key];
  if (action) return () => view.move(action);
  // Buttons keep their own keys.
  if (event.target !== part("board") && event.target !== document.body) return undefined;
  if (key === " " && view.replay) return () => view.replay?.toggle();
  if (key === " ") return () => (view.attempt.actsAtOnce ? view.move(FIRST_ACTION) : view.selectNext());
  if (key === "Enter" && view.attempt.board.actions) return () => view.move(FIRST_ACTION);
  // Tab stops at each actor, and then leaves the board.
  const { actors, selected, state } = view.attempt;
  const hasNext = !view.replay && state === "playing" && actors.some(({ id }) => id > selected);
  return key === "Tab" && !event.shiftKey && hasNext ? () => view.selectNext() : undefined;
};

/** @type {(view: () => PlayView | undefined) => void} */
const listenToPointer = (view) => {
  const container = part("board-frame");
  /** @type {Point | undefined} */
  let pressed;
  container.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    pressed = { x: event.clientX, y: event.clientY };
    container.setPointerCapture(event.pointerId);
  });
  // A second finger, wherever it lands, makes the gesture no move.
  addEventListener("pointerdown", (event) => event.isPrimary || (pressed = undefined));
  // The click that follows a tap would land on whatever the move has put there.
  container.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // A swipe would otherwise start a fling, which swallows the next tap. Two fingers still zoom.
  container.addEventListener("touchmove", (event) => event.touches.length === 1 && event.preventDefault(), {
    passive: false,
  });
  container.addEventListener("pointercancel", () => (pressed = undefined));
  container.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const released = { x: event.clientX, y: event.clientY };
    if (Math.hypot(released.x - pressed.x, released.y - pressed.y) < SWIPE_PX) view()?.tap(released);
    else view()?.move(directionBetween(pressed, released));
    pressed = undefined;
  });
};

/**
 * `view` gives the level in play, if there is one.
 * @type {(view: () => PlayView | undefined, sounds: Sounds) => void}
 */
export const listenToPlayer = (view, sounds) => {
  document.addEventListener("keydown", (event) => {
    const playing = view();
    const action = playing && actionOfKey(playing, event);
    if (!action && nameOfKey(event) === "m" && !event.ctrlKey && !event.metaKey) sounds.toggle();
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
  listenToPointer(view);
  part("undo").addEventListener("click", () => view()?.undo());
  part("restart").addEventListener("click", () => view()?.restart());
  part("again").addEventListener("click", () => view()?.restart());
  part("hint").addEventListener("click", () => view()?.hint());
  part("solution").addEventListener("click", () => view()?.toggleSolution());
  part("pause").addEventListener("click", () => view()?.replay?.toggle());
  part("step-back").addEventListener("click", () => view()?.replay?.step(false));
  part("step").addEventListener("click", () => view()?.replay?.step(true));
  DIRECTION_NAMES.forEach((name, direction) =>
    part(name).addEventListener("click", () => view()?.move(direction)),
  );
  // After a click the keys go to the board again, so that Space does not press the button a second time.
  for (const id of ["controls", "mute"]) {
    part(id).addEventListener("click", (event) => event.detail > 0 && part("victory").hidden && focusBoard());
  }
};
