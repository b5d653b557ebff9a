import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import Ajv from "ajv/dist/2020.js";
import { chromium } from "playwright-core";
import { findChromium, jsonLines, levelsmith, root } from "./support.js";

const TITLE = "</title><img src=x>{{pack}}";
const MAZE = "</script><img src=x>";
const FLOCK = "=1+1";
const CLASSIC = "蛇";
const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const folder = mkdtempSync(path.join(tmpdir(), "levelsmith-web-"));
const file = (name) => path.join(folder, name);
const read = (name) => readFileSync(file(name), "utf8");
let browser;
let levels;

before(async () => {
  levelsmith("import", path.join(root, "tests/pack/awkward.level"), "--db", file("levels.db"));
  const pack = (...args) =>
    levelsmith("pack", "--db", file("levels.db"), "--count", "4", "--title", TITLE, ...args);
  pack("--out", file("pack.html"), "--out", file("pack.json"), "--out", file("pack.jsonl"));
  pack("--out", file("bare.html"), "--out", file("bare.json"), "--no-solutions");
  levels = jsonLines(read("pack.jsonl"));
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
    (name) => `--disable-${name}`,
  );
  browser = await chromium.launch({ executablePath: findChromium(), args: [...quiet, "--no-first-run"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

const levelNamed = (name) => levels.find((level) => level.name === name);

/** Runs `body` on a page with storage of its own, and fails on any error or request beyond the page itself. */
function pageTest(title, { name = "pack.html", setUp, ...options }, body) {
  test(title, { timeout: 60_000 }, async () => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const url = pathToFileURL(file(name)).href;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().split("#")[0] !== url && faults.push(request.url()));
    try {
      await setUp?.(page);
      await page.goto(url);
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

async function open(page, name) {
  await page
    .locator(".card")
    .nth(levelNamed(name).position - 1)
    .click();
  await page.waitForSelector("#play");
}

async function leave(page) {
  await page.keyboard.press("Escape");
  await page.waitForSelector("#picker");
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Birds are chosen by their number keys. */
function keysOf({ solution, board }) {
  const birds = [..."RGBY"].filter((letter) => board.join("").includes(letter));
  return [...solution.replaceAll(" ", "")].map(
    (letter) => ARROWS[letter] ?? String(birds.indexOf(letter) + 1),
  );
}

const stateOf = (page) => page.getAttribute("#play", "data-state");
const movesOf = async (page) => Number(await page.textContent("#moves"));
const pixelsOf = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());

pageTest("a level of each game is won by key presses, and stays won after a reload", {}, async (page) => {
  for (const name of [MAZE, FLOCK, CLASSIC]) {
    await open(page, name);
    await press(page, ...keysOf(levelNamed(name)));
    assert.equal(await stateOf(page), "won", name);
    assert.equal(await movesOf(page), levelNamed(name).length);
    assert.equal(await page.textContent("#stars"), "★★★");
    await leave(page);
  }
  await page.reload();
  assert.equal(await page.textContent("#solved"), "3 of 4 solved");
});

pageTest(
  "undo, restart and reload bring back the right picture",
  { reducedMotion: "reduce" },
  async (page) => {
    await open(page, CLASSIC);
    const start = await pixelsOf(page);
    await press(page, "d");
    const afterOne = await pixelsOf(page);
    assert.notEqual(afterOne, start);
    await press(page, "w", "z");
    assert.equal(await pixelsOf(page), afterOne);
    await page.reload();
    assert.equal(await movesOf(page), 1);
    assert.equal(await pixelsOf(page), afterOne);
    await press(page, "r");
    assert.equal(await pixelsOf(page), start);
  },
);

pageTest(
  "a level can be opened while the last one's pieces still move",
  { setUp: (page) => page.clock.install() },
  async (page) => {
    await open(page, FLOCK);
    await page.clock.pauseAt(Date.now() + 60_000);
    await press(page, "ArrowLeft");
    await leave(page);
    await open(page, CLASSIC);
    await press(page, "ArrowRight");
    assert.equal(await movesOf(page), 1);
  },
);

pageTest("a loss waits for an undo, and hints lead from there to a win", {}, async (page) => {
  await open(page, FLOCK);
  await press(page, "1", "ArrowLeft", "ArrowDown", "ArrowLeft");
  assert.equal(await stateOf(page), "lost");
  assert.match(await page.textContent("#message"), /sea/);
  for (let hints = 0; (await stateOf(page)) !== "won"; hints++) {
    assert.ok(hints < 100);
    await press(page, "h");
    const [, undos, way] = /undo (\d+)|(up|down|left|right)\.$/.exec(await page.textContent("#message"));
    await press(page, ...(undos ? Array(Number(undos)).fill("z") : [ARROWS[way[0]]]));
  }
});

pageTest("birds are chosen by Tab, Space, number and click", {}, async (page) => {
  await open(page, FLOCK);
  const chosen = () => page.getAttribute('#birds [aria-pressed="true"]', "aria-label");
  for (const [key, bird] of [
    ["Tab", "blue"],
    ["Space", "green"],
    ["2", "blue"],
  ]) {
    await press(page, key);
    assert.equal(await chosen(), `${bird} bird`);
  }
  const { width, height } = await page.locator("#board").boundingBox();
  await page.click("#board", { position: { x: (width * 7.8) / 11.6, y: (height * 7.8) / 10.1 } });
  assert.equal(await chosen(), "green bird");
  await press(page, "Shift+Tab");
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "board");
});

pageTest("the export holds the effort up to the first win, as calibrate reads it", {}, async (page) => {
  const { id, length } = levelNamed(MAZE);
  const keys = keysOf(levelNamed(MAZE));
  await open(page, MAZE);
  await press(page, keys[0], "z", keys[0], "r", "h", "h", ...keys, "r", ...keys);
  await leave(page);
  await open(page, FLOCK);
  await press(page, "ArrowLeft");
  await leave(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
  await download.saveAs(file("playtest.csv"));
  const [header, ...rows] = read("playtest.csv").trim().split("\n");
  assert.equal(header, "id,name,player,solved,seconds,moves,attempts,undos,hints");
  assert.deepEqual(
    rows.map((row) => row.replace(/player-[0-9a-f]{8},(\d),\d+\.\d/, "PLAYER,$1,TIME")).sort(),
    [
      `${id},${MAZE},PLAYER,1,TIME,${length + 2},2,1,1`,
      `${levelNamed(FLOCK).id},'=1+1,PLAYER,0,TIME,1,1,0,0`,
    ].sort(),
  );
});

pageTest(
  "the solution plays to its end without counting as a win",
  { setUp: (page) => page.clock.install() },
  async (page) => {
    await open(page, MAZE);
    await page.click("#solution");
    assert.equal(await stateOf(page), "replaying");
    while ((await movesOf(page)) < levelNamed(MAZE).length) await page.clock.runFor(200);
    await page.clock.runFor(2000);
    assert.deepEqual([await stateOf(page), await movesOf(page)], ["playing", 0]);
    await leave(page);
    assert.equal(await page.textContent("#solved"), "0 of 4 solved");
  },
);

pageTest("a level's help speaks of its own game", {}, async (page) => {
  for (const name of [MAZE, FLOCK]) {
    await open(page, name);
    await page.click("#level-rules");
    const help = await page.innerText("#rules");
    assert.deepEqual([/amber/.test(help), /bird/.test(help)], [name === MAZE, name === FLOCK]);
    await page.click("#rules button");
    await leave(page);
  }
});

pageTest("names stay text", {}, async (page) => {
  assert.equal(await page.title(), TITLE);
  assert.deepEqual(
    await page.locator(".card bdi").allTextContents(),
    levels.map(({ name }) => name),
  );
  await open(page, MAZE);
  assert.equal(await page.textContent("#level-title"), MAZE);
  assert.match(await page.textContent("#level-place"), /by <b>"A" & B<\/b>/);
  assert.equal(await page.locator("img, b").count(), 0);
});

pageTest("a phone fits the page, and plays by swipes and buttons", PHONE, async (page) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(await overflow(), 0);
  await open(page, CLASSIC);
  assert.equal(await overflow(), 0);
  const buttons = await Promise.all(
    (await page.locator("#pad button").all()).map((one) => one.boundingBox()),
  );
  assert.equal(new Set(buttons.map(({ x, y }) => `${x},${y}`)).size, 4);
  assert.ok(buttons.every(({ y, width, height }) => Math.min(width, height) >= 44 && y + height <= 640));
  const touch = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ["touchStart", 100],
    ["touchMove", 150],
    ["touchMove", 200],
  ]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 250 }] });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForSelector("#moves:text-is('1')");
  await page.tap("#undo");
  await page.waitForSelector("#moves:text-is('0')");
  for (const key of keysOf(levelNamed(CLASSIC)).filter((name) => name.startsWith("Arrow"))) {
    await page.tap(`#${key.slice(5).toLowerCase()}`);
  }
  await page.waitForSelector("#play[data-state=won]");
});

const refuseStorage = (page) =>
  page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("refused");
      },
    }),
  );

pageTest(
  "a page without solutions or storage still plays",
  { name: "bare.html", setUp: refuseStorage },
  async (page) => {
    assert.doesNotMatch(read("bare.html"), /"direction"/);
    await open(page, CLASSIC);
    assert.equal(await page.isVisible("#hint"), false);
    await press(page, "h", ...keysOf(levelNamed(CLASSIC)));
    await leave(page);
    assert.equal(await page.textContent("#solved"), "1 of 4 solved");
  },
);

test("JSON packs follow the published schema", () => {
  const schema = JSON.parse(readFileSync(path.join(root, "docs/pack.schema.json"), "utf8"));
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const name of ["pack.json", "bare.json"])
    assert.ok(validate(JSON.parse(read(name))), JSON.stringify(validate.errors));
  const pack = JSON.parse(read("pack.json"));
  assert.deepEqual(pack.levels, levels);
  const described = Object.keys(schema.$defs.level.properties);
  assert.deepEqual(
    levels.flatMap(Object.keys).filter((field) => !described.includes(field)),
    [],
  );
  assert.equal(validate({ ...pack, levels: [{ ...levels[0], band: "trivial" }] }), false);
});
