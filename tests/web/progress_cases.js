// What the page keeps: progress, across packs, tabs and releases, and the playtest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { file, newTab, pageTest, read, urlOf } from "./browsers.js";
import { passSeconds } from "./clock.js";
import {
  CLASSIC,
  FLOCK,
  LONE_BIRD,
  MAZE,
  TITLE,
  cardOf,
  exported,
  keysOf,
  leave,
  levelNamed,
  levels,
  movesOf,
  open,
  play,
  stateOf,
} from "./playing.js";
import { levelsmith, root } from "./support.js";
import { click, isShown, press, textOf, until } from "./tabs.js";

const fixture = (name) => path.join(root, "tests/web/first_release", name);
const solvedOf = (tab) => textOf(tab, "#solved");

async function withSecondTab(tab, page, body) {
  const second = await newTab(tab.browser());
  try {
    await second.goto(urlOf(page));
    await body(second);
  } finally {
    await second.close();
  }
}

pageTest("a level of each game is won in a page on disk, and stays won", {}, async (tab) => {
  await tab.goto(pathToFileURL(file("pack.html")).href);
  await click(tab, "#reset");
  for (const name of [MAZE, LONE_BIRD, CLASSIC]) {
    await open(tab, name);
    await press(tab, ...keysOf(name));
    assert.deepEqual([await stateOf(tab), await movesOf(tab)], ["won", levelNamed(name).length]);
    assert.equal(await textOf(tab, "#stars"), "★★★");
    await leave(tab);
  }
  await tab.reload();
  assert.equal(await solvedOf(tab), "3 of 4 solved");
});

pageTest("a pack keeps its wins as it grows, and shares none with another title", {}, async (tab) => {
  await play(tab, MAZE);
  const { player } = (await exported(tab)).rows[MAZE];
  await tab.goto(urlOf("other.html"));
  assert.equal(await solvedOf(tab), "0 of 4 solved");
  await click(tab, "#reset");
  await play(tab, CLASSIC, ["d"]);
  assert.notEqual((await exported(tab)).rows[CLASSIC].player, player);
  await tab.goto(urlOf("grown.html"));
  assert.equal(await solvedOf(tab), "1 of 10 solved");
  await play(tab, CLASSIC, ["d"]);
  assert.deepEqual(
    Object.values((await exported(tab)).rows).map((row) => row.player),
    [player, player],
  );
});

const stored = JSON.parse(readFileSync(fixture("storage.json"), "utf8"));

pageTest(
  "what the first release stored carries over, until a reset",
  { page: "grown.html", stored },
  async (tab) => {
    assert.equal(await solvedOf(tab), "2 of 10 solved");
    assert.equal(await textOf(tab, `${await cardOf(tab, CLASSIC)} .score`), "★★★");
    const lines = (csv) =>
      readFileSync(csv, "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(",").slice(0, 9));
    assert.deepEqual(lines((await exported(tab)).csv).sort(), lines(fixture("playtest.csv")).sort());
    await open(tab, FLOCK);
    assert.equal(await movesOf(tab), 2);
    await leave(tab);
    await click(tab, "#reset");
    await tab.reload();
    assert.equal(await solvedOf(tab), "0 of 10 solved");
  },
);

pageTest(
  "what the second release stored carries over, until a reset",
  { page: "grown.html", stored: JSON.parse(readFileSync(fixture("../second_release/storage.json"), "utf8")) },
  async (tab) => {
    assert.equal(await solvedOf(tab), "1 of 10 solved");
    assert.equal(await textOf(tab, `${await cardOf(tab, "Drop")} .score`), "2 moves in");
    await click(tab, "#reset");
    await tab.reload();
    assert.equal(await solvedOf(tab), "0 of 10 solved");
  },
);

pageTest("untitled packs keep their own progress, through republishing", { page: "" }, async (tab) => {
  const publish = (page, ...args) =>
    levelsmith("pack", "--db", file("bare.db"), "--out", file(page), ...args);
  const solvedIn = (page) => tab.goto(urlOf(page)).then(() => solvedOf(tab));
  for (const page of ["one.html", "two.html"]) publish(page, "--count", "4");
  publish("saved.html", "--count", "4", "--name", "saved", "--replace");
  for (const page of ["one.html", "saved.html"]) {
    assert.equal(await solvedIn(page), "0 of 4 solved");
    await play(tab, MAZE);
  }
  assert.equal(await solvedIn("two.html"), "0 of 4 solved");
  await click(tab, "#show-credits", "#reset");
  publish("one.html", "--count", "4", "--seed", "2");
  publish("moved.html", "--from", "saved", "--title", "A title at last");
  for (const page of ["one.html", "moved.html"]) assert.equal(await solvedIn(page), "1 of 4 solved");
});

pageTest("two tabs lose no move, catch up, and respect a reset", { page: "grown.html" }, async (tab) => {
  await open(tab, "Drop");
  await withSecondTab(tab, "grown.html", async (second) => {
    await play(second, "Drop", [..."dada"]);
    await tab.bringToFront();
    await until(async () => (await movesOf(tab)) === 4);
    await press(tab, "d");
    await until(
      async () => (await textOf(second, `${await cardOf(second, "Drop")} .score`)) === "5 moves in",
    );
    await passSeconds(tab, 60);
    await second.bringToFront();
    await until(() => second.evaluate(() => Object.values(localStorage).join().includes('"seconds":60')));
    await click(second, "#reset");
    await until(async () => (await movesOf(tab)) === 0);
  });
  await tab.bringToFront();
  await leave(tab);
  await click(tab, "#export");
  assert.match(await textOf(tab, "#exported"), /nothing to export/);
});

pageTest("full storage is reported once, and play goes on", {}, async (tab) => {
  await tab.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  assert.equal(await isShown(tab, "#unsaved"), false);
  await play(tab, MAZE);
  assert.equal(await isShown(tab, "#unsaved"), true);
  await click(tab, "#dismiss");
  await play(tab, CLASSIC);
  assert.deepEqual([await isShown(tab, "#unsaved"), await solvedOf(tab)], [false, "2 of 4 solved"]);
});

pageTest("a page without solutions or storage says so, and still plays", {}, async (tab) => {
  assert.doesNotMatch(read("bare.html"), /"direction"/);
  const { identifier } = await tab.evaluateOnNewDocument(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new Error("blocked");
      },
    });
  });
  await tab.goto(urlOf("bare.html"));
  await tab.removeScriptToEvaluateOnNewDocument(identifier);
  assert.equal(await isShown(tab, "#unsaved"), true);
  await open(tab, CLASSIC);
  assert.equal(await isShown(tab, "#hint"), false);
  await press(tab, "h", ...keysOf(CLASSIC));
  await leave(tab);
  assert.equal(await solvedOf(tab), "1 of 4 solved");
});

pageTest("the export holds the effort up to the first win, as calibrate reads it", {}, async (tab) => {
  const { id, length, position } = levels.find(({ name }) => name === MAZE);
  const keys = keysOf(MAZE);
  await play(tab, MAZE, ["h", keys[0], "z", "h", keys[0], "r"]);
  await play(tab, MAZE, ["h", ...keys, "r", ...keys]);
  await open(tab, FLOCK);
  await click(tab, "#solution");
  await press(tab, " ", "ArrowRight", "ArrowRight", "ArrowLeft");
  const shown = (await movesOf(tab)) + 1;
  await leave(tab);
  const { csv, heading, rows } = await exported(tab);
  assert.equal(heading.join(), "id,name,player,solved,seconds,moves,attempts,undos,hints,pack,number");
  const { player, seconds, ...rest } = rows[MAZE];
  assert.match(`${player} ${seconds}`, /^player-[0-9a-f]{8} \d+\.\d$/);
  assert.deepEqual(Object.values(rest), [id, MAZE, 1, length + 2, 2, 1, 1, TITLE, position].map(String));
  assert.deepEqual([rows[FLOCK].name, rows[FLOCK].hints], ["'=1+1", String(shown)]);
  assert.throws(
    () => levelsmith("calibrate", csv, fixture("playtest.csv"), "--db", file("pack.db")),
    ({ stdout }) => /laser-maze: 2 rows of "seconds" on 1 level/.test(stdout),
  );
});

pageTest("the clock counts study without a move, but not the help or a hidden tab", {}, async (tab) => {
  await play(tab, CLASSIC, []);
  await open(tab, MAZE);
  await passSeconds(tab, 100);
  await click(tab, "#level-rules");
  await passSeconds(tab, 150);
  await click(tab, "#rules button");
  await withSecondTab(tab, "", async (second) => {
    await second.bringToFront();
    await until(() => tab.evaluate(() => document.hidden));
    await passSeconds(tab, 150);
  });
  await tab.bringToFront();
  await until(() => tab.evaluate(() => !document.hidden));
  await passSeconds(tab, 100);
  await leave(tab);
  const { rows } = await exported(tab);
  assert.deepEqual([Object.keys(rows), rows[MAZE].moves], [[MAZE], "0"]);
  assert.equal(rows[MAZE].seconds, "200.0");
});
