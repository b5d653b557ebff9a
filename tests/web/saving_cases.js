// The workbench loses nothing: drafts, and files that change under it.

import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { newTab } from "./browsers.js";
import { jsonLines, levelsmith, root } from "./support.js";
import { appears, click, countOf, fill, onFirst, press, says, textOf, until } from "./tabs.js";
import { draw, paste, tilesAre, tilesOf, visit, withServer } from "./workbench.js";
import { NAME, ONE_GAME, gameTest, inWorkbench, levelText, scratch } from "./workbench_games.js";

const nameOf = (tab) => onFirst(tab, "#level-name", (field) => field.value);
const walled = (tiles, at) => `${tiles.slice(0, at)}#${tiles.slice(at + 1)}`;

gameTest(
  "a draft outlasts a reload, a second tab and a killed server, and a changed file is asked about",
  async (tab, { game, board, wall }) => {
    const text = levelText(game, board);
    const [level, db] = [scratch("level", text), scratch("db")];
    const args = [level, "--db", db, "--port", "0"];
    let tiles;
    const drawWall = (where, col) => {
      tiles = walled(tiles, board[0].length * 2 + col);
      return draw(where, wall, [2, col]);
    };
    await withServer(args, async (address) => {
      await visit(tab, address);
      tiles = await tilesOf(tab);
      await drawWall(tab, 1);
      await tab.reload();
      await tilesAre(tab, tiles);
      const other = await newTab(tab.browser());
      await visit(other, address);
      await tilesAre(other, tiles);
      await fill(other, "#level-name", NAME);
      await until(async () => (await nameOf(tab)) === NAME);
      await other.close();
      await tab.bringToFront();
    });
    await drawWall(tab, 4);
    await appears(tab, "#offline:not([hidden])");
    await appears(tab, '#layer-sketch image[x="4"][y="2"]');
    assert.equal(readFileSync(level, "utf8"), text);
    await inWorkbench(tab, args, async () => {
      await says(tab, "#toast", "draft is back");
      assert.equal(await tilesOf(tab), tiles);
      appendFileSync(level, "; added meanwhile\n");
      await click(tab, "#save", '#question [value="replace"]');
      await says(tab, "#toast", "Saved to");
    });
    const rows = board.with(2, walled(walled(board[2], 1), 4));
    assert.equal(readFileSync(level, "utf8"), `${levelText(game, rows, `name: ${NAME}`)}; added meanwhile\n`);
    assert.ok(!existsSync(db));
  },
  { excused: /Failed to load resource|the workbench has stopped/ },
);

gameTest(
  "a save keeps the other levels, and a level that was changed on disk is replaced, added to or loaded",
  (tab, { game, board, wall }) => {
    const named = (name, rows = board) => levelText(game, rows, `name: ${name}`);
    const first = `; a comment\n${named("One")}\n`;
    const level = scratch("level", first + named("Two"));
    const mine = board.with(2, walled(board[2], 1));
    const saveAs = async (choice) => {
      await click(tab, "#save", ...(choice === undefined ? [] : [`#question [value="${choice}"]`]));
      await until(async () => !(await textOf(tab, "#saved")).includes("Unsaved"));
      return readFileSync(level, "utf8");
    };
    return inWorkbench(tab, [level], async () => {
      await press(tab, "o");
      await click(tab, "#entries li:nth-child(2) button");
      await until(async () => (await nameOf(tab)) === "Two");
      await draw(tab, wall, [2, 1]);
      assert.equal(await saveAs(), first + named("Two", mine));

      const theirs = first + named("Theirs");
      for (const [choice, text] of [
        ["replace", first + named("replace", mine)],
        ["add", `${theirs}\n${named("add", mine)}`],
      ]) {
        writeFileSync(level, theirs);
        await fill(tab, "#level-name", choice);
        assert.equal(await saveAs(choice), text);
      }
      const three = `${theirs}\n${named("Third")}`;
      writeFileSync(level, three);
      await fill(tab, "#level-name", "Dropped");
      assert.deepEqual([await saveAs("load"), await nameOf(tab)], [three, "Third"]);
    });
  },
  ONE_GAME,
);

const valueOf = (tab, field) => onFirst(tab, `#level-${field}`, ({ value }) => value);

/** Saves, and waits for the page to say so. */
async function save(tab, ...choices) {
  await onFirst(tab, "#toast", (toast) => toast.replaceChildren());
  await click(tab, "#save", ...choices.map((choice) => `#question [value="${choice}"]`));
  await says(tab, "#toast", " in ");
}

function databaseWith(text) {
  const db = scratch("db");
  levelsmith("import", scratch("level", text), "--db", db);
  const stored = () => {
    const records = jsonLines(levelsmith("query", "--db", db, "--format", "jsonl"));
    assert.equal(records.length, 1);
    return records[0];
  };
  return { db, stored, note: (notes) => levelsmith("mark", stored().id, "--note", notes, "--db", db) };
}

gameTest(
  "a stored level takes each change that was made to it, and keeps those that were made elsewhere",
  (tab, { game }) => {
    const keys = ["name: One", "author: Ann", "par: 7", "notes: old", "solution: rrd"];
    const { db, stored, note } = databaseWith(levelText(game, ["S..", "#.G"], ...keys));
    return inWorkbench(tab, ["One", "--db", db], async () => {
      note("newer");
      await fill(tab, "#level-name", NAME);
      await save(tab);
      assert.deepEqual(
        [stored().name, stored().notes, await valueOf(tab, "notes")],
        [NAME, "newer", "newer"],
      );

      for (const [choice, notes] of Object.entries({ stored: "theirs stored", mine: "my mine" })) {
        note(`theirs ${choice}`);
        await fill(tab, "#level-notes", `my ${choice}`);
        await save(tab, choice);
        assert.deepEqual([stored().notes, await valueOf(tab, "notes")], [notes, notes]);
      }

      await fill(tab, "#level-notes", "first");
      await click(tab, "#to-browse", "#cards .opener", '#question [value="save"]');
      await appears(tab, "#draw:not([hidden])");
      assert.deepEqual([stored().notes, await valueOf(tab, "notes")], ["first", "first"]);

      await click(tab, "#to-browse", "#cards .describe");
      await appears(tab, "#mark-dialog[open]");
      note("meanwhile");
      await fill(tab, "#mark-name", "Two");
      await press(tab, "Enter");
      await says(tab, "#cards bdi", "Two");
      assert.equal(stored().notes, "meanwhile");
      await click(tab, "#to-draw");
      await tab.reload();
      await until(async () => (await nameOf(tab)) === "Two");

      await fill(tab, "#level-par", "4294967301");
      await click(tab, "#save");
      await says(tab, "#toast.error", "par has to be");
      assert.equal(stored().par, 7);

      for (const field of ["name", "author", "notes", "par"]) await fill(tab, `#level-${field}`, "");
      await click(tab, "#tab-details", "#forget-intended");
      await draw(tab, "start", [1, 2]);
      await draw(tab, "goal", [0, 0]);
      await draw(tab, "move", [1, 0], [0, 2]);
      await save(tab);
      const { board, solution, name, author, notes, par, given_solution: intended } = stored();
      assert.deepEqual(board, ["G.#", "..S"]);
      assert.match(solution, /^l(lu|ul)$/);
      assert.deepEqual([name, author, notes, par, intended].filter(Boolean), []);
      await tab.reload();
      await tilesAre(tab, "G.#..S");

      await paste(tab, "S..\n#.G");
      await tilesAre(tab, "S..#.G");
      await save(tab, "mine");
      assert.deepEqual(stored().board, ["S..", "#.G"]);
    });
  },
  { ...ONE_GAME, excused: /par has to be/ },
);

gameTest(
  "a draft that a released workbench kept comes back, and so does one whose file has gone",
  (tab, { game }) => {
    const file = scratch("level", "S..G\n");
    const levelOf = (tiles) => ({
      board: { game, rows: 1, cols: 4, tiles, pieces: [] },
      ...{ name: "", author: "", notes: "", requires: [], par: 0, solution: [] },
    });
    const place = { index: 0, version: "1" };
    const draft = JSON.stringify({ level: levelOf("S.G."), locked: [1], saved: levelOf("S..G"), place });
    return inWorkbench(tab, [file], async () => {
      await tab.evaluate((key, text) => localStorage.setItem(key, text), `levelsmith:draft:${file}`, draft);
      await tab.reload();
      await tilesAre(tab, "S.G.");
      await appears(tab, ".lock");
      await click(tab, "#save", '#question [value="replace"]');
      await says(tab, "#toast", "Saved to");
      assert.equal(readFileSync(file, "utf8"), "S.G.\n");
      rmSync(file);
      await tab.reload();
      await says(tab, "#saved", "Unsaved");
      await tilesAre(tab, "S.G.");
    });
  },
  ONE_GAME,
);

gameTest(
  "Show more skips no level after rejects",
  (tab, { game }) => {
    const db = scratch("db");
    levelsmith("generate", "--db", db, "--game", game, "--count", "28", "--band", "beginner", "--seed", "1");
    return inWorkbench(tab, ["--db", db], async () => {
      await click(tab, "#new-dialog a");
      for (const place of [1, 2, 3]) {
        await click(tab, `#cards li:nth-child(${place}) [data-decision="rejected"]`);
        await appears(tab, `#cards li:nth-child(${place})[data-decision="rejected"]`);
      }
      await click(tab, "#more-cards");
      await appears(tab, "#more-cards[hidden]");
      assert.equal(await countOf(tab, "#cards li"), 28);
    });
  },
  ONE_GAME,
);

gameTest(
  "a stored level's name moves to its new board, which is rated by the database's formula",
  (tab, { game }) => {
    const db = scratch("db");
    copyFileSync(path.join(root, "tests/fixtures/databases/schema-1.db"), db);
    levelsmith("import", scratch("level", levelText(game, ["S...", "#..G"], "name: Mine")), "--db", db);
    const all = () => jsonLines(levelsmith("query", "--db", db, "--format", "jsonl"));
    const { length } = all();
    return inWorkbench(tab, ["Mine", "--db", db], async () => {
      await draw(tab, "wall", [0, 3]);
      await save(tab);
      const named = all().filter(({ name }) => name === "Mine");
      assert.deepEqual(
        named.map(({ board, rating_version: formula }) => [board, formula]),
        [[["S..#", "#..G"], "1"]],
      );
      assert.equal(all().length, length + 1);
    });
  },
  ONE_GAME,
);
