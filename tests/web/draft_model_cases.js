// Random work on a file, in two tabs, beside a plain model of the file and the history.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { newTab, pageTest } from "./browsers.js";
import { appears, click, countOf, onFirst, press, textOf, until } from "./tabs.js";
import { paste, placeOf, tilesAre, tilesOf, visit } from "./workbench.js";
import { LAPTOP, inWorkbench, scratch } from "./workbench_games.js";

const STEPS = Number(process.env.STEPS ?? 90);

/** A board is its tiles. A source is one New, Open or paste: what it last saved, and where in the file. */
class Model {
  past = [];
  future = [];

  constructor(file) {
    this.file = file;
    this.current = { tiles: file[0], source: { saved: file[0], index: 0 } };
  }

  get isChanged() {
    return this.current.tiles !== this.current.source.saved;
  }

  /** Whether a save would replace a board that this source has never seen. */
  get isBehind() {
    const { index, saved } = this.current.source;
    return index !== undefined && this.file[index] !== saved;
  }

  draw(tiles, source = this.current.source) {
    this.past.push(this.current);
    this.future = [];
    this.current = { tiles, source };
  }

  open(tiles, index) {
    this.draw(tiles, { saved: tiles, index });
  }

  travel(from, to) {
    if (from.length === 0) return;
    to.push(this.current);
    this.current = from.pop();
  }

  save() {
    const { tiles, source } = this.current;
    if (source.index === undefined || this.isBehind) source.index = this.file.length;
    this.file[source.index] = source.saved = tiles;
  }

  /** A level without changes is read from the file again. */
  reload() {
    const { source, tiles } = this.current;
    if (this.isChanged || !this.isBehind) return;
    if (this.file.includes(tiles)) return void (source.index = this.file.indexOf(tiles));
    this.past.push(...this.future);
    this.open(this.file[source.index], source.index);
  }
}

const boardsIn = (file) =>
  readFileSync(file, "utf8")
    .split("\n\n")
    .map((level) => level.replace(/^\w+:.*|\n/gm, ""));

async function workAtRandom(firstTab, address, file, seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const model = new Model(boardsIn(file));
  const tabs = [firstTab];
  let tab = firstTab;
  let blank;

  const answer = (choice) => click(tab, `#question[open] [value="${choice}"]`);
  const saveBy = async (start) => {
    await onFirst(tab, "#toast", (toast) => toast.replaceChildren());
    await start();
    const isSaved = async () => (await textOf(tab, "#toast")).includes("Saved");
    const question = '#question[open] [value="add"]';
    if (!model.isBehind) await until(async () => (await isSaved()) || countOf(tab, question));
    if (!(await isSaved())) await answer(model.isBehind ? "add" : "replace");
    await until(isSaved);
    model.save();
  };
  /** Answers any question about unsaved changes. */
  const replace = async (open) => {
    const choice = model.isChanged ? ["save", "discard", "discard", ""][below(4)] : undefined;
    if (choice === "save") await saveBy(() => answer(choice));
    else if (choice !== undefined) await answer(choice);
    if (choice !== "") await open();
  };
  // The new draft may have the same board as the old, so its arrival is seen in the storage.
  const kept = () =>
    tab.evaluate((key) => JSON.parse(localStorage[key] ?? "{}").opening, `levelsmith:draft:${file}`);
  const openBy = async (start, tilesAndIndex) => {
    const before = await kept();
    await start();
    await replace(async () => {
      await until(async () => (await kept()) !== before);
      model.open(...(await tilesAndIndex()));
    });
  };

  const actions = {
    async draw() {
      const { tiles } = model.current;
      const empty = [...tiles].flatMap((tile, cell) => (tile === "." ? [cell] : []));
      const [cell, cols] = [empty[below(empty.length)], Number(await textOf(tab, "#cols"))];
      await tab.mouse.click(...(await placeOf(tab, [Math.floor(cell / cols), cell % cols])));
      model.draw([...tiles].with(cell, "#").join(""));
    },
    save: () => saveBy(() => click(tab, "#save")),
    async undo() {
      for (let steps = 1 + below(5); steps > 0; steps--) {
        await press(tab, "z");
        model.travel(model.past, model.future);
      }
    },
    async redo() {
      await press(tab, "y");
      model.travel(model.future, model.past);
    },
    new: () =>
      openBy(
        () => click(tab, "#new", '[data-game="laser-maze"]'),
        async () => [(blank ??= await until(async () => /^\.+$/.exec(await tilesOf(tab))?.[0]))],
      ),
    open() {
      const index = below(model.file.length);
      return openBy(
        () => click(tab, "#open", `#open-dialog[open] li:nth-child(${index + 1}) button`),
        () => [model.file[index], index],
      );
    },
    paste() {
      const row = `S${".".repeat(20 + below(10))}G`;
      return openBy(
        () => paste(tab, row),
        () => [row],
      );
    },
    async reload() {
      await tab.reload();
      await appears(tab, "#board[data-tiles]");
      model.reload();
    },
    async switchTab() {
      if (tabs.length === 1) {
        tabs.push(await newTab(tab.browser()));
        await tabs[1].setViewport(LAPTOP.viewport);
        await visit(tabs[1], address);
        model.reload();
      }
      tab = tabs.find((it) => it !== tab);
      await tab.bringToFront();
    },
  };

  const names = [...Object.keys(actions), "draw", "draw", "draw", "save", "undo"];
  const done = [];
  try {
    for (let step = 0; step < STEPS; step++) {
      done.push(names[below(names.length)]);
      await actions[done.at(-1)]();
      for (const each of tabs) await tilesAre(each, model.current.tiles);
      assert.deepEqual(boardsIn(file), model.file);
    }
    await actions.reload();
    for (const { tiles } of model.past.toReversed()) {
      await press(tab, "z");
      await tilesAre(tab, tiles);
    }
  } catch (error) {
    throw new Error(`after ${done.join(" ")}`, { cause: error });
  } finally {
    await tabs[1]?.close();
    await firstTab.bringToFront();
  }
}

pageTest("random drawing, undoing, opening, reloading and saving loses no board", LAPTOP, (tab, browser) => {
  const file = scratch(
    "level",
    ["S.....\n......\n......\n.....G\n", "G.....\n......\n......\n.....S\n"].join("\n"),
  );
  const seed = Number(process.env.SEED ?? { chromium: 1, firefox: 2 }[browser]);
  return inWorkbench(tab, [file, "--max-states", "100"], (address) => workAtRandom(tab, address, file, seed));
});
