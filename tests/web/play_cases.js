// The play screen.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { PHONE, file, pageTest } from "./browsers.js";
import { nextFrame, passSeconds } from "./clock.js";
import {
  CLASSIC,
  FLOCK,
  MAZE,
  editedPage,
  focusOf,
  keysOf,
  leave,
  levelNamed,
  messageOf,
  movesOf,
  open,
  pixelAt,
  pixelsOf,
  placeOf,
  stateOf,
  cardOf,
} from "./playing.js";
import { levelsmith } from "./support.js";
import { ARROWS, click, isShown, onFirst, press, textOf, until } from "./tabs.js";

const TRAPS = { page: "grown.html" };
const chosenOf = (tab) => onFirst(tab, '#birds [aria-pressed="true"]', (node) => node.ariaLabel);
const allowMotion = (tab) => tab.evaluate(() => void (window.matchMedia = () => ({ matches: false })));

pageTest(
  "undo, restart and reload bring back the right picture; a restart can be undone after a reload",
  {},
  async (tab) => {
    await open(tab, CLASSIC);
    const start = await pixelsOf(tab);
    await press(tab, "d");
    const afterOne = await pixelsOf(tab);
    assert.notEqual(afterOne, start);
    await press(tab, "w", "z");
    assert.equal(await pixelsOf(tab), afterOne);
    await press(tab, "r");
    assert.equal(await pixelsOf(tab), start);
    await tab.reload();
    await press(tab, "z");
    await tab.reload();
    assert.equal(await movesOf(tab), 1);
    assert.equal(await pixelsOf(tab), afterOne);
  },
);

pageTest("a level can be opened while the last one's pieces still move", {}, async (tab) => {
  await allowMotion(tab);
  await open(tab, FLOCK);
  await press(tab, "ArrowLeft");
  await leave(tab);
  await open(tab, MAZE);
  await press(tab, "ArrowRight");
  assert.equal(await movesOf(tab), 1);
});

pageTest(
  "a phone fits the page, and plays by swipes and buttons, but not two fingers",
  { viewport: PHONE },
  async (tab) => {
    const overflow = () => tab.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok((await overflow()) <= 0);
    await open(tab, CLASSIC);
    assert.ok((await overflow()) <= 0);
    const buttons = await Promise.all((await tab.$$("#pad button")).map((one) => one.boundingBox()));
    assert.equal(new Set(buttons.map(({ x, y }) => `${x},${y}`)).size, 4);
    assert.ok(buttons.every(({ y, width, height }) => Math.min(width, height) >= 44 && y + height <= 640));
    const fingers = [await tab.touchscreen.touchStart(250, 260), await tab.touchscreen.touchStart(300, 260)];
    for (const finger of fingers) await finger.end();
    assert.equal(await movesOf(tab), 0);
    const swipe = await tab.touchscreen.touchStart(100, 250);
    for (const x of [150, 200]) await swipe.move(x, 250);
    await swipe.end();
    await until(async () => (await movesOf(tab)) === 1);
    await tab.tap("#undo");
    await until(async () => (await movesOf(tab)) === 0);
    await tab.tap("#right");
    await until(async () => (await movesOf(tab)) === 1);
  },
);

pageTest("a hint gives the true count of undos after a death, and counts down", TRAPS, async (tab) => {
  await open(tab, "Pit");
  await press(tab, ..."waaaa");
  assert.equal(await stateOf(tab), "lost");
  for (const [key, words] of [
    ["h", /no way to win from here, so undo 3 moves/],
    ["z", /no way to win from here, so undo 2 moves/],
    ["z", /no way to win from here, so undo 1 move/],
    ["z", /You can win from here/],
    ["h", /Hint: move up/],
  ]) {
    await press(tab, key);
    assert.match(await messageOf(tab), words);
  }
});

pageTest("a win made of hints earns one star, however often its end is played", {}, async (tab) => {
  await open(tab, CLASSIC);
  for (let hints = 0; hints < levelNamed(CLASSIC).length; hints++) {
    await press(tab, "h");
    await press(tab, ARROWS[/(\w)\w+\.$/.exec(await messageOf(tab))[1]]);
  }
  assert.deepEqual([await stateOf(tab), await textOf(tab, "#stars")], ["won", "★☆☆"]);
  await press(tab, "z");
  await tab.reload();
  await press(tab, keysOf(CLASSIC).at(-1), "z", keysOf(CLASSIC).at(-1));
  assert.deepEqual([await stateOf(tab), await textOf(tab, "#stars")], ["won", "★☆☆"]);
  await leave(tab);
  assert.equal(await textOf(tab, `${await cardOf(tab, CLASSIC)} .score`), "★☆☆");
});

pageTest(
  "the solution pauses, steps, waits for the help and at its end, and spares the attempt",
  {},
  async (tab) => {
    const staysAt = async (moves) => {
      await passSeconds(tab, 60);
      assert.deepEqual([await stateOf(tab), await movesOf(tab)], ["replaying", moves]);
    };
    await open(tab, MAZE);
    await press(tab, "d");
    await click(tab, "#solution");
    await passSeconds(tab, 1);
    await press(tab, " ");
    for (const button of ["#step", "#step", "#step-back"]) await click(tab, button);
    await staysAt(2);
    await click(tab, "#pause");
    await click(tab, "#level-rules");
    await staysAt(3);
    assert.match(await messageOf(tab), /paused/);
    // A dialog's close event comes later than the closing, and on a slow machine after the next click.
    await tab.evaluate(async () => {
      document.querySelector("#rules button").click();
      await null;
      document.querySelector("#pause").click();
    });
    await nextFrame(tab);
    await staysAt(levelNamed(MAZE).length);
    assert.match(await messageOf(tab), /whole solution/);
    await press(tab, "r");
    assert.deepEqual([await stateOf(tab), await movesOf(tab)], ["playing", 1]);
    assert.equal(await messageOf(tab), "Back to your own attempt.");
    await leave(tab);
    assert.equal(await textOf(tab, "#solved"), "0 of 4 solved");
  },
);

pageTest("a tap on a bird chooses it, unless a hint's arrow lies over it", TRAPS, async (tab) => {
  await open(tab, "Push");
  const green = await placeOf(tab, 1, 2);
  await tab.mouse.click(...green);
  assert.deepEqual([await chosenOf(tab), await movesOf(tab)], ["green bird", 0]);
  await press(tab, "h");
  assert.equal(await messageOf(tab), "Hint: move the red bird right.");
  await tab.mouse.click(...green);
  assert.deepEqual([await chosenOf(tab), await movesOf(tab)], ["red bird", 1]);
});

pageTest("a bird with no move left gets a notice", TRAPS, async (tab) => {
  await open(tab, "Boxed");
  await press(tab, "2");
  assert.match(await messageOf(tab), /^The green bird has no move left/);
});

pageTest("a dead bird lets the spike show through", TRAPS, async (tab) => {
  await open(tab, "Spike");
  const spike = async () => Buffer.from((await pixelAt(tab, 1.2, 2)).slice(1), "hex");
  const bare = await spike();
  await press(tab, "d");
  assert.match(await messageOf(tab), /spikes/);
  const change = Math.max(...[...(await spike())].map((value, i) => Math.abs(value - bare[i])));
  assert.ok(change > 0 && change < 100, String(change));
});

pageTest("birds are chosen by Tab, Space and number, and Tab leaves the board", {}, async (tab) => {
  await open(tab, FLOCK);
  assert.equal(await isShown(tab, "#keys"), true);
  assert.match(await textOf(tab, "#keys"), /arrow keys/);
  for (const [key, bird] of Object.entries({ Tab: "blue", " ": "green", Digit2: "blue" })) {
    await press(tab, key);
    assert.deepEqual([await chosenOf(tab), await focusOf(tab)], [`${bird} bird`, "board"]);
  }
  await press(tab, "Tab");
  assert.notEqual(await focusOf(tab), "board");
});

pageTest("letter keys go by their place where the keyboard is not Latin", {}, async (tab) => {
  await open(tab, MAZE);
  const strokes = [
    ["в", "KeyD", 1],
    ["δ", "KeyD", 2],
    ["я", "KeyZ", 1],
    ["z", "KeyW", 0],
  ];
  for (const [key, code, moves] of strokes) {
    await onFirst(tab, "#board", (board, init) => board.dispatchEvent(new KeyboardEvent("keydown", init)), {
      key,
      code,
      bubbles: true,
    });
    assert.equal(await movesOf(tab), moves, key);
  }
});

writeFileSync(file("store.xsb"), "#######\n#@ #  #\n#   $.#\n#######\n");
levelsmith("import", file("store.xsb"), "--db", file("store.db"));
levelsmith("pack", "--db", file("store.db"), "--count", "1", "--out", file("store.html"));

pageTest(
  "in Sokoban a tap walks to a cell, and pushes only a box beside the player",
  { page: "store.html" },
  async (tab) => {
    await click(tab, ".card");
    await until(() => isShown(tab, "#play"));
    const tap = async (row, col) => tab.mouse.click(...(await placeOf(tab, row, col)));
    await tap(2, 4);
    assert.deepEqual([await movesOf(tab), await messageOf(tab)], [0, "There is no way to walk there."]);
    await tap(2, 3);
    assert.equal(await movesOf(tab), 3);
    await press(tab, "h");
    assert.equal(await messageOf(tab), "Hint: move right.");
    await tap(2, 4);
    assert.equal(await stateOf(tab), "won");
  },
);

pageTest("a move that ignores a hint is the player's own", { page: "store.html#1" }, async (tab) => {
  await press(tab, "h");
  const ways = [
    ["d", "s"],
    ["s", "d"],
  ];
  if (/right/.test(await messageOf(tab))) ways.reverse();
  await press(tab, ...ways[0], "d", "d");
  assert.equal(await textOf(tab, "#result"), "4 moves: the fewest possible.");
  await press(tab, ..."zzzz", ...ways[1], "d", "d");
  assert.equal(await textOf(tab, "#result"), "4 moves, 1 from hints; par is 4.");
});

editedPage("store.html", "unproved.html", ({ levels }) =>
  Object.assign(levels[0], { par: 6, isParProved: false }),
);

pageTest(
  "a par that is only the best known is called so, and can be beaten",
  { page: "unproved.html#1" },
  async (tab) => {
    assert.equal(await textOf(tab, "#par-label"), "best known");
    await press(tab, ..."dadsdd");
    assert.equal(await textOf(tab, "#result"), "6 moves: as few as the best known.");
    await press(tab, ..."rdsdd");
    assert.equal(await textOf(tab, "#result"), "4 moves: a new record! The best known was 6.");
  },
);
