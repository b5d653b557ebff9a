/** @import { Drafts } from "#workbench/drafts.js" */
/** @import { Editor } from "#workbench/editor.js" */
/** @import { PlayMode } from "#workbench/play_mode.js" */
/** @import { Saving } from "#workbench/saving.js" */
import { actionKeys } from "#player/controls.js";
import { byId, part } from "#player/dom.js";
import { ARROW_KEYS, nameOfKey } from "#player/keys.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Actions */

/** @type {(id: string) => () => void} */
const press = (id) => () => part(id).click();

/** @type {Actions} */
const SCREEN_KEYS = { d: press("to-draw"), b: press("to-browse"), r: press("to-arrange") };

/** @type {(action: (direction: number) => void) => Actions} */
const arrows = (action) =>
  Object.fromEntries(ARROW_KEYS.map((key, direction) => [key, () => action(direction)]));

/** To the same button of the card on that side, or from elsewhere to the first card. @param {number} direction */
const focusCard = (direction) => {
  const cards = [...document.querySelectorAll("main:not([hidden]) li.card")];
  /** @type {(card: Element | undefined) => HTMLButtonElement[]} */
  const buttonsOf = (card) => [...(card?.querySelectorAll("button") ?? [])];
  const from = cards.find((card) => card.contains(document.activeElement));
  if (!from) return buttonsOf(cards[0])[0]?.focus();
  const { x } = from.getBoundingClientRect();
  const lined = cards.filter((card) => direction % 2 === 1 || card.getBoundingClientRect().x === x);
  const next = lined[lined.indexOf(from) + [-1, 1, 1, -1][direction]];
  next?.scrollIntoView({ block: "nearest" });
  const to = buttonsOf(next);
  const same = to[buttonsOf(from).findIndex((it) => it === document.activeElement)];
  (same?.disabled || same?.hidden ? to[0] : same)?.focus();
};

/** @type {(target: EventTarget | null) => boolean} */
const isField = (target) =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");

const leaveField = () => {
  /** @type {HTMLElement} */ (document.activeElement).blur();
  part("board").focus();
};

/** @type {(drafts: Drafts, editor: Editor, play: PlayMode, saving: Saving) => void} */
export const listenToKeys = (drafts, editor, play, saving) => {
  /** @type {(event: KeyboardEvent, isOnBoard: boolean) => Actions} */
  const playing = (_, isOnBoard) => ({
    ...arrows((direction) => play.move(direction)),
    ...Object.fromEntries(
      Object.entries(actionKeys(play.attempt?.board ?? drafts.board)).map(([key, control]) => [
        key,
        () => play.move(control),
      ]),
    ),
    ...(isOnBoard ? { " ": () => play.next(), Enter: () => play.record() } : {}),
    z: () => play.undo(),
    Backspace: () => play.undo(),
    r: () => play.restart(),
    p: () => play.leave(),
    Escape: () => play.leave(),
  });

  /** @type {typeof playing} */
  const drawing = ({ ctrlKey, metaKey, shiftKey }, isOnBoard) => {
    const history = { z: () => (shiftKey ? drafts.redo() : drafts.undo()), y: () => drafts.redo() };
    if (ctrlKey || metaKey) return { ...history, ...arrows((direction) => editor.slide(direction)) };
    const { tools } = editor;
    const erase = () => editor.dab("erase");
    return {
      ...history,
      ...Object.fromEntries(
        tools.slice(0, 10).map((tool, index) => [(index + 1) % 10, () => editor.select(tool)]),
      ),
      ...arrows((direction) => {
        part("board").focus();
        editor.advise("Space uses the tool, Shift and arrows drag it, and Delete erases.");
        editor.moveCursor(direction, shiftKey);
      }),
      ...(isOnBoard
        ? { " ": () => editor.dab(), Enter: () => editor.dab(), Delete: erase, Backspace: erase }
        : {}),
      m: press("tool-move"),
      l: press("tool-lock"),
      "-": press("fewer-rows"),
      "=": press("more-rows"),
      "+": press("more-rows"),
      "[": press("fewer-cols"),
      "]": press("more-cols"),
      s: press("show-solution"),
      g: press("show-mistakes"),
      i: press("show-idle"),
      p: press("play"),
      w: press("watch"),
      a: () => {
        part("tab-ask").click();
        /** @type {HTMLElement} */ (part("goals").querySelector(":enabled")).focus();
      },
      Escape: () => part("board").focus(),
      F2: () => byId("level-name", HTMLInputElement).select(),
      n: press("new"),
      o: press("open"),
    };
  };

  /** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
  const actionOf = (event) => {
    const key = nameOfKey(event);
    const isCommand = event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog[open]") || (event.altKey && !"[]".includes(key))) return undefined;
    if (isCommand && key === "s") return () => saving.save();
    const endsTyping =
      event.key === "Escape" || (event.key === "Enter" && event.target === part("level-name"));
    if (isField(event.target)) return endsTyping ? leaveField : undefined;
    if (event.key === "?") return press("help");
    if (SCREEN_KEYS[key] && !isCommand && (!play.attempt || part("draw").hidden)) return SCREEN_KEYS[key];
    if (part("draw").hidden) return isCommand ? undefined : arrows(focusCard)[event.key];
    if (play.attempt && isCommand && key !== "z") return undefined;
    const isOnBoard = event.target === part("board") || event.target === document.body;
    const actions = (play.attempt ? playing : drawing)(event, isOnBoard);
    return actions[event.key] ?? actions[key];
  };

  document.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (action) event.preventDefault();
    if (action || event.key === "Tab") part("sheet").classList.add("keyed");
    if (!ARROW_KEYS.includes(event.key) && event.key !== "Shift") editor.endStroke();
    action?.();
  });
  document.addEventListener("pointerdown", () => part("sheet").classList.remove("keyed"));
  // After a click the keys go to the board again, so that Space does not press the button a second time.
  for (const id of ["palette", "middle"])
    part(id).addEventListener(
      "click",
      ({ detail }) => detail > 0 && part("board").focus({ preventScroll: true }),
    );
  document.addEventListener("keyup", ({ key }) => key === "Shift" && editor.endStroke());
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (text && !isField(target)) saving.paste(text);
  });
};
