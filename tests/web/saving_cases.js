// The workbench loses nothing: drafts, and files that change under it.

import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { newTab } from "./browsers.js";
import { appears, click, fill, onFirst, press, says, textOf, until } from "./tabs.js";
import { draw, tilesAre, tilesOf, verdictIs, visit, withServer } from "./workbench.js";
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

gameTest(
  "a level is stored, and is not called saved while the database keeps another par",
  (tab, { game, board }) =>
    inWorkbench(tab, ["--game", game], async () => {
      await press(tab, "o");
      await fill(tab, "#pasted", levelText(game, board, "par: 70"));
      await click(tab, "#read-pasted");
      await verdictIs(tab, "solved");
      await click(tab, "#save");
      await says(tab, "#toast", "Stored in");
      await fill(tab, "#level-par", "80");
      await click(tab, "#save");
      await says(tab, "#toast", "keeps its own");
      assert.equal(await textOf(tab, "#saved"), "Unsaved changes");
      await fill(tab, "#level-par", "70");
      await fill(tab, "#level-name", NAME);
      await click(tab, "#save");
      await says(tab, "#toast", "Updated in");
      await press(tab, "b");
      await says(tab, "#cards bdi", NAME);
    }),
  { ...ONE_GAME, excused: /keeps its own/ },
);
