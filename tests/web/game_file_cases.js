// The workbench on a file that brings its own game.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { pageTest } from "./browsers.js";
import { iceGame, levelsmith } from "./support.js";
import { ARROWS, appears, click, countOf, press, pressWith, says, textOf, textsOf, until } from "./tabs.js";
import { draw, placeOf } from "./workbench.js";
import { LAPTOP, inWorkbench, scratch } from "./workbench_games.js";

const ICE = readFileSync(iceGame, "utf8");
const arrows = (letters) => [...letters].map((letter) => ARROWS[letter]);
/** The page may be in the middle of reloading itself. */
const comesToSay = (tab, selector, text) =>
  until(async () => (await textOf(tab, selector).catch(() => "")).includes(text), `${selector} says ${text}`);

pageTest("a file's objects are drawn in layers, and Save changes that level alone", LAPTOP, (tab) => {
  const game = scratch("txt", ICE);
  return inWorkbench(tab, [game, "--level", "2"], async () => {
    await says(tab, "#headline", "in 3 moves");
    assert.deepEqual((await textsOf(tab, "#tools span + span")).sort(), [
      "background",
      "block",
      "east",
      "flag",
      "rock",
      "skater",
      "west",
    ]);
    await draw(tab, "rock", [1, 6]);
    await says(tab, "#pointed", ": rock on flag");
    await says(tab, "#headline", "Unsolvable");
    await draw(tab, "move", [1, 4], [1, 6]);
    await says(tab, "#pointed", ": block on flag");
    await tab.mouse.click(...(await placeOf(tab, [1, 6])), { button: "right" });
    await says(tab, "#headline", "in 1 move");
    await press(tab, "z", "]", "p");
    await appears(tab, '[data-mode="playing"]');
    await press(tab, "ArrowRight", "x");
    assert.equal(await textOf(tab, "#moves"), "2 moves");
    await click(tab, "#leave-play", "#save");
    await says(tab, "#toast", "Saved to");
    assert.equal(
      readFileSync(game, "utf8"),
      ICE.replace("#######\n#P..B.F\n#######", "########\n#P....*.\n########"),
    );
  });
});

pageTest("a new level of a file's game is drawn and played by keyboard alone", LAPTOP, (tab) =>
  inWorkbench(tab, [scratch("txt", ICE)], async () => {
    const tools = await textsOf(tab, "#tools span + span");
    const keyOf = (noun) => String(tools.indexOf(noun) + 1);
    await press(tab, "n");
    await says(tab, "#rows", "8");
    await press(tab, keyOf("skater"), " ", keyOf("flag"), ...arrows("rr"), " ", keyOf("rock"), "ArrowRight");
    await pressWith(tab, "Shift", ...arrows("dd"));
    await says(tab, "#headline", "in 1 move");
    await pressWith(tab, "Control", "ArrowRight");
    await says(tab, "#pointed", "Row 3, column 4: background");
    await press(tab, "p");
    await appears(tab, '[data-mode="playing"]');
    await press(tab, "ArrowRight");
    assert.equal(await textOf(tab, "#play-message"), "Solved in 1 move.");
  }),
);

pageTest(
  "changed rules are taken up and their effect is shown, and the draft outlasts them",
  LAPTOP,
  (tab) => {
    const game = scratch("txt", ICE);
    return inWorkbench(tab, [game], async () => {
      await draw(tab, "block", [0, 2]);
      await says(tab, "#headline", "in 3 moves");
      writeFileSync(game, ICE.replace("[ action Player", "[ action Nobody"));
      await says(tab, "#file-problem", "line 49");
      writeFileSync(game, ICE.replace("(melt)", "cancel").replaceAll("Block", "Floe"));
      await comesToSay(tab, "#changes-status", "1 level as before");
      assert.deepEqual(await textsOf(tab, "#changes .broken"), ["Level 23 moves → unsolvable"]);
      await says(tab, "#toast", "no longer has block");
      writeFileSync(game, ICE);
      await comesToSay(tab, "#changes", "unsolvable → 3 moves");
      await says(tab, "#headline", "in 3 moves");
      await click(tab, "#save");
      await says(tab, "#toast", "Saved to");
      assert.equal(readFileSync(game, "utf8"), ICE.replace("P...#.", "P.b.#."));
    });
  },
);

pageTest(
  "stored levels of a file's game are browsed, opened and arranged without the file",
  LAPTOP,
  (tab) => {
    const db = scratch("db");
    levelsmith("import", iceGame, "--db", db);
    levelsmith("pack", "--db", db, "--count", "2", "--name", "ice");
    return inWorkbench(tab, ["--db", db], async () => {
      await press(tab, "Escape", "r");
      await until(async () => (await countOf(tab, "#arrange .card canvas")) === 2);
      await click(tab, "#to-browse", "#cards .opener");
      await says(tab, "#game-title", "Thin Ice");
      await says(tab, "#headline", "in 3 moves");
    });
  },
);
