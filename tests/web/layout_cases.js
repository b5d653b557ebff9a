// Where things are on the screen.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { PHONE, file, pageTest } from "./browsers.js";
import { passSeconds } from "./clock.js";
import { CLASSIC, FLOCK, editedPage, keysOf, leave, movesOf, open, stateOf } from "./playing.js";
import { levelsmith } from "./support.js";
import { click, onAll, press, reach } from "./tabs.js";

const WIDE = { width: 1280, height: 800 };
const SIDEWAYS = { width: 640, height: 300, hasTouch: true };

/** Of those that are shown. */
const boxesOf = (tab, selector) =>
  onAll(tab, selector, (all) =>
    all.filter((node) => node.checkVisibility()).map((node) => node.getBoundingClientRect().toJSON()),
  );
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

for (const viewport of [WIDE, PHONE]) {
  pageTest(
    `at ${viewport.width} pixels no action moves, and a win hides no board`,
    { viewport },
    async (tab) => {
      await open(tab, FLOCK);
      const placesOf = () =>
        onAll(tab, "#actions button", (all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
      const actions = await placesOf();
      await click(tab, "#solution");
      assert.deepEqual(await placesOf(), actions);
      await leave(tab);
      await open(tab, CLASSIC);
      await press(tab, ...keysOf(CLASSIC).slice(0, -1));
      const arrow = viewport === PHONE && (await reach(tab, "#down"));
      await press(tab, keysOf(CLASSIC).at(-1));
      const [[board], [panel]] = [await boxesOf(tab, "#board"), await boxesOf(tab, "#victory")];
      assert.ok(!overlap(board, panel) && board.height > 150 && panel.bottom <= viewport.height);
      // One tap too many on an arrow presses nothing that has come in its place.
      if (arrow) await tab.mouse.click(...arrow);
      assert.equal(await stateOf(tab), "won");
      await passSeconds(tab, 1);
      await click(tab, "#again");
      assert.equal(await movesOf(tab), 0);
    },
  );
}

writeFileSync(file("four.level"), "game: snakebird-classic\n>R.\n>G.\n>B.\n>YX\n###\n");
levelsmith("pack", file("four.level"), "--playtest", "--out", file("four.html"));
editedPage("four.html", "four.html", ({ levels }) => (levels[0].text = "Many words. ".repeat(60)));

pageTest(
  "a phone on its side has room for four birds",
  { page: "four.html#1", viewport: SIDEWAYS },
  async (tab) => {
    await press(tab, "h");
    const boxes = await boxesOf(tab, "#play button, #board, #message, #words");
    assert.equal(boxes.length, 16);
    for (const box of boxes) {
      assert.ok(
        box.top >= 0 && box.bottom <= 300 && box.right <= 640 && box.width >= 44,
        JSON.stringify(box),
      );
      assert.equal(boxes.filter((other) => overlap(box, other)).length, 1);
    }
  },
);
