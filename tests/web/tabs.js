// What a test does in a tab. Puppeteer's own `click`, `$eval` and waits cost several times as much, as they
// pass handles to and fro and wait for frames.

import { setTimeout as sleep } from "node:timers/promises";

export const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };

/** Resolves with the condition's first true value. It polls from outside, as a hidden tab runs no frames. */
export async function until(condition, wanted = String(condition)) {
  const end = Date.now() + 90_000;
  for (let pause = 10; Date.now() < end; pause = Math.min(2 * pause, 100)) {
    const value = await condition();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`it never came true: ${wanted}`);
}

const call = (tab, action, subject, args) =>
  tab.evaluate(`(${action})(${subject}, ...${JSON.stringify(args)})`);

/** Runs `action` in the page, on the first element that matches. */
export const onFirst = (tab, selector, action, ...args) =>
  call(tab, action, `document.querySelector(${JSON.stringify(selector)})`, args);

/** Runs `action` in the page, on the array of all that match. */
export const onAll = (tab, selector, action, ...args) =>
  call(tab, action, `[...document.querySelectorAll(${JSON.stringify(selector)})]`, args);

export const textOf = (tab, selector) => onFirst(tab, selector, (node) => node.textContent);
export const textsOf = (tab, selector) => onAll(tab, selector, (all) => all.map((it) => it.textContent));
export const countOf = (tab, selector) => onAll(tab, selector, (all) => all.length);
export const isShown = (tab, selector) => onFirst(tab, selector, (node) => node.checkVisibility());

export const appears = (tab, selector) => until(() => countOf(tab, selector), selector);
export const says = (tab, selector, text) =>
  until(async () => (await textsOf(tab, selector))[0]?.includes(text), `${selector} says ${text}`);

/** Where a pointer reaches the element, once it is there, enabled and uncovered. */
export const reach = (tab, selector) =>
  until(
    () =>
      onFirst(tab, selector, (node) => {
        if (!node || node.disabled) return null;
        node.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = node.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2].map(Math.round);
        return node.contains(document.elementFromPoint(...middle)) && middle;
      }),
    `${selector} can be clicked`,
  );

export async function click(tab, ...selectors) {
  for (const selector of selectors) await tab.mouse.click(...(await reach(tab, selector)));
}

export async function press(tab, ...keys) {
  for (const key of keys) await tab.keyboard.press(key);
}

export async function pressWith(tab, modifier, ...keys) {
  await tab.keyboard.down(modifier);
  await press(tab, ...keys);
  await tab.keyboard.up(modifier);
}

/** Gives a field or a menu its value at one go. */
export const fill = (tab, selector, value) =>
  onFirst(
    tab,
    selector,
    (field, text) => {
      field.value = text;
      if (field.value !== text) throw new Error(`${field.id || field.name} does not take ${text}`);
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    },
    value,
  );
