// The packs that the page tests use, and what a player does with them.

import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { file, read } from "./browsers.js";
import { jsonLines, levelsmith, root } from "./support.js";
import { ARROWS, click, isShown, onFirst, press, textOf, textsOf, until } from "./tabs.js";

export const TITLE = "</title><img src=x>{{pack}}";
export const MAZE = "</script><img src=x>";
export const FLOCK = "=1+1";
export const LONE_BIRD = '{{script}} <!-- $& "a,b"';
export const CLASSIC = "蛇";

function makePack(name, title, sources, ...more) {
  const db = ["--db", file(`${name}.db`)];
  levelsmith("import", ...sources.map((source) => path.join(root, "tests", source)), ...db);
  const count = String(jsonLines(levelsmith("query", ...db, "--format", "jsonl")).length);
  const outs = ["html", "json", "jsonl"].flatMap((type) => ["--out", file(`${name}.${type}`)]);
  levelsmith("pack", ...db, "--count", count, "--title", title, ...outs, ...more);
  return jsonLines(read(`${name}.jsonl`));
}

export const levels = makePack("pack", TITLE, ["pack/awkward.level"], "--playtest");
makePack("other", "Other", ["pack/awkward.level"], "--playtest");
makePack("plain", TITLE, ["pack/awkward.level"]);
makePack("bare", TITLE, ["pack/awkward.level"], "--no-solutions");
export const grownLevels = makePack("grown", TITLE, ["pack/awkward.level", "web/traps.level"], "--playtest");

/** Writes a page again, with a change to its data. */
export function editedPage(from, to, edit) {
  const html = read(from).replace(/(?<=id="pack" type="application\/json">)[^<]*/, (text) => {
    const pack = JSON.parse(text);
    edit(pack);
    return JSON.stringify(pack).replaceAll("<", "\\u003c");
  });
  writeFileSync(file(to), html);
}

export const levelNamed = (name) => grownLevels.find((level) => level.name === name);
export const stateOf = (tab) => onFirst(tab, "#play", (node) => node.dataset.state);
export const movesOf = async (tab) => Number(await textOf(tab, "#moves"));
export const messageOf = (tab) => textOf(tab, "#message");
export const focusOf = (tab) => tab.evaluate(() => document.activeElement.id);
export const pixelsOf = (tab) => onFirst(tab, "#board", (canvas) => canvas.toDataURL());

export async function cardOf(tab, name) {
  const names = await textsOf(tab, ".card bdi");
  return `.card[href="#${names.indexOf(name) + 1}"]`;
}

export async function open(tab, name) {
  await onFirst(tab, await cardOf(tab, name), (card) => card.click());
  await until(() => isShown(tab, "#play"));
}

/** Resolves once the page has followed the address. */
export const goTo = (tab, place) =>
  tab.evaluate(
    (hash) =>
      location.hash === hash ||
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    `#${place}`,
  );

export async function leave(tab) {
  await tab.keyboard.press("Escape");
  await until(() => isShown(tab, "#picker"));
}

/** The keys of a level's solution. Birds are chosen by their numbers. */
export function keysOf(name) {
  const { solution, board } = levelNamed(name);
  const birds = [..."RGBY"].filter((letter) => board.join("").includes(letter));
  return [...solution.replaceAll(" ", "")].map((it) => ARROWS[it] ?? String(birds.indexOf(it) + 1));
}

/** Opens a level, presses the keys, and goes back to the list. */
export async function play(tab, name, keys = keysOf(name)) {
  await open(tab, name);
  await press(tab, ...keys);
  await leave(tab);
}

/** Where the middle of a cell of the open level is in the window. */
export const placeOf = (tab, row, col) =>
  tab.evaluate(
    (x, y) => {
      const { bounds } = JSON.parse(document.getElementById("pack").text).levels[location.hash.slice(1) - 1]
        .scene;
      const box = document.getElementById("board").getBoundingClientRect();
      const unit = box.width / bounds.width;
      return [box.x + (x - bounds.x) * unit, box.y + (y - bounds.y) * unit].map(Math.round);
    },
    col + 0.5,
    row + 0.5,
  );

/** The colour there, as #rrggbb. */
export async function pixelAt(tab, row, col) {
  const channels = await onFirst(
    tab,
    "#board",
    (canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
    },
    await placeOf(tab, row, col),
  );
  return `#${Buffer.from(channels.slice(0, 3)).toString("hex")}`;
}

/** The downloaded playtest, and its rows by level name. */
export async function exported(tab) {
  const downloads = () => readdirSync(file("downloads")).map((name) => file(`downloads/${name}`));
  downloads().forEach((download) => rmSync(download));
  await click(tab, "#export");
  await until(
    () => downloads().length === 1 && downloads()[0].endsWith(".csv") && statSync(downloads()[0]).size,
  );
  const [csv] = downloads();
  const [heading, ...lines] = readFileSync(csv, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const rows = lines.map((cells) => Object.fromEntries(heading.map((name, i) => [name, cells[i]])));
  return { csv, heading, rows: Object.fromEntries(rows.map((row) => [row.name.replace(/^'/, ""), row])) };
}
