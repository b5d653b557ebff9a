import { part } from "#player/dom.js";

/**
 * What the browser refused to keep. It lasts until the page closes.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
let hasWarned = false;

const warn = () => {
  if (!hasWarned) part("unsaved").hidden = false;
  hasWarned = true;
};

export const storedKeys = () => {
  try {
    return Object.keys(localStorage);
  } catch {
    warn();
    return [];
  }
};

/** @type {(key: string) => unknown} */
export const load = (key) => {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
};

/** @type {(key: string, value: unknown) => void} */
export const save = (key, value) => {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
    warn();
  }
};
