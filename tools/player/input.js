/** @import { Point } from "./types.js" */
/** @import { PlayView } from "./play_view.js" */
import { part } from "./dom.js";
import { DIRECTION_NAMES, directionBetween } from "./grid.js";

const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const LETTER_KEYS = ["w", "d", "s", "a"];
const SWIPE_PX = 24;

/**
 * What a key does; undefined for one that is left to the browser.
 * @type {(view: PlayView, event: KeyboardEvent) => (() => void) | undefined}
 */
const actionOfKey = (view, event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "z" || key === "u" || key === "Backspace") return () => view.undo();
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const direction = Math.max(ARROW_KEYS.indexOf(key), LETTER_KEYS.indexOf(key));
  if (direction >= 0) return () => view.move(direction);
  if (key === "r") return () => view.restart();
  if (key === "h") return () => view.hint();
  if (key === "Escape") return () => part("back").click();
  if (/^[1-8]$/.test(key)) return () => view.selectNth(Number(key) - 1);
  // Buttons keep their own keys, and Shift+Tab always leaves the board.
  const onBoard = event.target === part("board") || event.target === document.body;
  const switches = key === " " || (key === "Tab" && !event.shiftKey && view.hasChoiceOfBirds);
  return onBoard && switches ? () => view.selectNext() : undefined;
};

/** @type {(view: () => PlayView | undefined) => void} */
const listenToPointer = (view) => {
  const room = part("room");
  /** @type {Point | undefined} */
  let pressed;
  room.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    pressed = { x: event.clientX, y: event.clientY };
    room.setPointerCapture(event.pointerId);
  });
  // A swipe would otherwise start a fling, which swallows the next tap. Two fingers still zoom.
  room.addEventListener("touchmove", (event) => event.touches.length === 1 && event.preventDefault(), {
    passive: false,
  });
  room.addEventListener("pointercancel", () => (pressed = undefined));
  room.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const released = { x: event.clientX, y: event.clientY };
    if (Math.hypot(released.x - pressed.x, released.y - pressed.y) < SWIPE_PX) view()?.tap(released);
    else view()?.move(directionBetween(pressed, released));
    pressed = undefined;
  });
};

/**
 * `view` gives the level in play, if there is one.
 * @type {(view: () => PlayView | undefined) => void}
 */
export const listenToPlayer = (view) => {
  document.addEventListener("keydown", (event) => {
    const playing = view();
    const action = playing && actionOfKey(playing, event);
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
  DIRECTION_NAMES.forEach((name, direction) =>
    part(name).addEventListener("click", () => view()?.move(direction)),
  );
  // After a click the keys go to the board again, so that Space does not press the button a second time.
  part("controls").addEventListener("click", (event) => {
    if (event.detail > 0 && part("victory").hidden) part("board").focus({ preventScroll: true });
  });
};
