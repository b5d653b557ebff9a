// What the three screens share.

/** @import { Card, Picture } from "#workbench/types.js" */
import { byId, counted, element, part } from "#player/dom.js";
import { thumbnail } from "#player/thumbnails.js";

const TOAST_MS = 6000;
let toastTimer = 0;

/** @type {(text: string) => string} */
export const sentence = (text) =>
  text
    .trim()
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?…]$/, "$&.");

/** @type {(text: string, isError?: boolean) => void} */
export const toast = (text, isError = false) => {
  part("toast").textContent = text && sentence(text);
  part("toast").classList.toggle("error", isError);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (part("toast").textContent = ""), TOAST_MS * (isError ? 2 : 1));
};

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => part(id).addEventListener("click", action);

/** @type {(attributes: Record<string, string>, action: () => unknown, ...children: (Node | string)[]) => HTMLButtonElement} */
export const button = (attributes, action, ...children) => {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
};

/** @type {(label: string, sign: string, action: () => unknown) => HTMLButtonElement} */
export const iconButton = (label, sign, action) =>
  button({ class: "icon", title: label, "aria-label": label }, action, sign);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export const shape = (tag, attributes, ...children) => {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
};

/** @type {(picture: Picture | undefined, side?: number) => HTMLElement} */
export const framed = (picture, side) =>
  element(
    "span",
    { class: "picture" },
    picture ? thumbnail(picture.scene, picture.drawings, side) : "Too large to draw",
  );

/** @type {(card: Pick<Card, "band" | "difficulty" | "length"> & {status?: string, upper_bound?: number}) => HTMLElement} */
export const facts = ({ band, difficulty, length, status = "", upper_bound: most }) =>
  element(
    "span",
    { class: "facts" },
    element(
      "span",
      { class: "band", "data-band": band ?? "" },
      ...(band
        ? [element("span", { class: "band-name" }, `${band} `), `${difficulty?.toFixed(1)}`]
        : [status]),
    ),
    element("span", {}, length ? counted(length, "move") : most ? `at most ${counted(most, "move")}` : ""),
  );

/** @type {(card: Card) => string} */
export const titleOf = ({ name, id }) => name || id.slice(0, 8);

/** @type {(select: Element, choices: (string | string[])[]) => void} */
export const offer = (select, choices) =>
  select.replaceChildren(
    ...choices
      .map((choice) => [choice].flat())
      .map(([value, text = value]) => element("option", { value }, text)),
  );

/**
 * The fields that are filled in.
 * @type {(id: string) => Record<string, string>}
 */
export const fieldsOf = (id) =>
  Object.fromEntries(
    [...new FormData(byId(id, HTMLFormElement))]
      .map(([name, value]) => [name, String(value).trim()])
      .filter(([, value]) => value),
  );

/** By dialog, what gives its latest showing the answer. @type {Map<string, () => void>} */
const answerers = new Map();

/**
 * Resolves with the value of the button that closed the dialog; empty for Escape.
 * @type {(id: string) => Promise<string>}
 */
export const showDialog = (id) => {
  const dialog = byId(id, HTMLDialogElement);
  // A dialog tells of its closing a frame later, when it may have been shown again.
  answerers.get(id)?.();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue);
    answerers.set(id, answer);
    dialog.onclose = () => dialog.open || answer();
  });
};

/** @type {(title: string, text: string, choices: Record<string, string>) => Promise<string>} */
export const choose = (title, text, choices) => {
  part("question-title").textContent = title;
  part("question-text").textContent = text;
  const buttons = Object.entries({ ...choices, "": "Cancel" }).map(([value, label], index) =>
    element("button", { value, class: index === 0 ? "primary" : "" }, label),
  );
  part("question-choices").replaceChildren(...buttons);
  return showDialog("question");
};
