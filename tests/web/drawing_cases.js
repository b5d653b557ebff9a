// The workbench's board: drawing, the solver's answers, play, and asking for edits.

import assert from "node:assert/strict";

import { jsonLines, levelsmith } from "./support.js";
import {
  ARROWS,
  appears,
  click,
  fill,
  onAll,
  onFirst,
  press,
  pressWith,
  says,
  textOf,
  textsOf,
  until,
} from "./tabs.js";
import { draw, paste, placeOf, tilesAre, tilesOf, verdictIs } from "./workbench.js";
import { LAPTOP, NAME, ONE_GAME, gameTest, inWorkbench, levelText, scratch } from "./workbench_games.js";

const arrows = (moves) => [...moves].map((move) => ARROWS[move]);
const takes = (tab, moves) => says(tab, "#headline", `Solvable in ${moves} move`);
const difficultyOf = async (tab) =>
  (await verdictIs(tab, "solved")) && Number(await textOf(tab, "#difficulty"));
const cellsOf = (tab, marks) =>
  onAll(tab, marks, (all) => all.map(({ x, y }) => [y, x].map((it) => Math.round(it.baseVal.value))));

async function askFor(tab, goal) {
  await click(tab, `#ask-${goal}`);
  await says(tab, "#ask-status", "Pick one");
}

async function drawAndMend(tab, { wall, strokes, length }) {
  const blank = await tilesOf(tab);
  await press(tab, "-", "[");
  await until(async () => (await tilesOf(tab)).length < blank.length);
  await press(tab, "z", "z");
  await tilesAre(tab, blank);
  await verdictIs(tab, "invalid");
  for (const stroke of strokes) await draw(tab, ...stroke);
  await takes(tab, length);
  await draw(tab, "move", [6, 2], [6, 3]);
  await press(tab, "z", "y");
  await takes(tab, length - 1);
  await click(tab, "#undo");

  await draw(tab, wall, [0, 3], [7, 3]);
  await press(tab, "ArrowDown");
  await pressWith(tab, "Shift", "ArrowDown");
  await verdictIs(tab, "unsolvable");
  await press(tab, "s");
  await says(tab, "#advice", "None until");
  await click(tab, "#mend");
  await says(tab, "#ask-status", "Pick one");
  await askFor(tab, "solvable");
  await click(tab, "#suggestions button");
  await verdictIs(tab, "solved");
  assert.equal(await textOf(tab, "#advice"), "The arrows show a shortest solution.");
  await press(tab, "s", "z");
  for (const row of [5, 6]) await tab.mouse.click(...(await placeOf(tab, [row, 3])), { button: "right" });
  await takes(tab, length);
}

async function playAndCloseShortcut(tab, { length, longer }) {
  await press(tab, "w");
  await appears(tab, '[data-mode="watching"]');
  await press(tab, ...arrows("r".repeat(length)), "ArrowLeft");
  assert.equal(await textOf(tab, "#moves"), `${length - 1} moves`);
  await press(tab, "Escape", "p");
  await appears(tab, '[data-mode="playing"]');
  await click(tab, "#play-restart");
  await press(tab, ARROWS[longer[0]], " ");
  assert.equal(await textOf(tab, "#moves"), "1 move");
  await press(tab, ...arrows(longer.slice(1)), "Enter");
  await appears(tab, '#findings [data-code="shortcut"]');
  await askFor(tab, "no-shortcut");
  await click(tab, "#suggestions button");
  await takes(tab, longer.length);
}

async function compareWithExplain(tab, told, idle) {
  assert.equal(await difficultyOf(tab), told.difficulty);
  assert.deepEqual(await textsOf(tab, "#band, #tags li, #factors .quiet"), [
    told.band,
    ...told.tags,
    ...told.factors.map(({ finding }) => finding),
  ]);
  assert.deepEqual(await cellsOf(tab, "#layer-findings rect"), [idle]);
  const marks = `#layer-solution > g, .heat, .idle[transform="translate(${idle[1]} ${idle[0]})"]`;
  const shown = () =>
    onAll(tab, marks, (all) => all.filter((it) => getComputedStyle(it.parentNode).display !== "none").length);
  let count = 0;
  for (const [key, more] of Object.entries({
    s: told.length,
    g: told.heat.flat().filter((it) => it >= 0.01).length,
    i: 1,
  })) {
    await press(tab, key);
    assert.equal(await shown(), (count += more), key);
  }
}

/** Locks rows beside the two in which players go most wrong. */
async function askForEdits(tab, { heat, difficulty }) {
  const free = heat.findIndex((row) => row.includes(Math.max(...heat.flat())));
  const locked = [free - 2, free + 1].filter((row) => heat[row]);
  for (const row of locked) await draw(tab, "lock", [row, 0], [row, heat[0].length - 1]);
  for (const [goal, sign, pairs] of [
    ["easier", -1, false],
    ["harder", 1, true],
  ]) {
    if (pairs) await click(tab, "#ask-pairs");
    await askFor(tab, goal);
    const shown = (await textsOf(tab, "#suggestions .band")).map((it) => Number(it.split(" ")[1]));
    assert.deepEqual(
      shown,
      shown.toSorted((a, b) => sign * (b - a)),
    );
    assert.ok(
      shown.every((it) => Math.sign(it - difficulty) === sign),
      `${goal}: ${shown}`,
    );
    const changed = await cellsOf(tab, "#suggestions .changed");
    assert.ok(
      changed.every(([row]) => !locked.includes(row)),
      String(changed),
    );
    assert.equal(changed.length > shown.length, pairs);
    await draw(tab, "lock", changed[0]);
    await appears(tab, "#suggestions li:first-child button:disabled");
    await press(tab, "z");
    await click(tab, "#suggestions button");
    assert.equal(await difficultyOf(tab), shown[0]);
    await press(tab, "z");
    assert.equal(await difficultyOf(tab), difficulty);
  }
}

async function fillIn(tab, { game, wall }) {
  await click(tab, "#new", `[data-game="${game}"]`);
  await verdictIs(tab, "invalid");
  const [rows, cols] = await textsOf(tab, "#size output");
  await until(async () => (await tilesOf(tab)).length === rows * cols);
  await draw(tab, wall, [2, 2], [2, 4]);
  const drawn = await until(async () => (await tilesOf(tab)).startsWith("###", 2 * cols + 2) && tilesOf(tab));
  await fill(tab, "#ask-band", "as beginner");
  await click(tab, "#ask-fill");
  await appears(tab, "#suggestions button");
  // A better one may yet push it from under the pointer.
  await onFirst(tab, "#suggestions button", (card) => card.click());
  await says(tab, "#band", "beginner");
  await until(async () => (await tilesOf(tab)) !== drawn);
  assert.ok((await tilesOf(tab)).startsWith("###", 2 * cols + 2));
}

async function stopSearches(tab, { game, large }) {
  // Six expert levels are not found in so little room, so only Stop ends this before its time is up.
  await press(tab, ..."zz----[[[");
  await fill(tab, "#ask-band", "as expert");
  await click(tab, "#ask-fill", "#stop-asking");
  await says(tab, "#ask-status", "Stopped");
  if (!large) return;
  await paste(tab, levelText(game, large));
  await click(tab, '#question [value="discard"]', "#stop-search");
  await says(tab, "#headline", "Stopped");
  await click(tab, "#search-again");
  await appears(tab, '#verdict[data-state="searching"]');
  await paste(tab, "S#G");
  await verdictIs(tab, "unsolvable");
}

gameTest("a level is drawn, played, saved, explained and improved", (tab, facts) => {
  const { game, board, idle, longer } = facts;
  const [level, db, other] = [scratch("level"), scratch("db"), levelText(game, board)];
  return inWorkbench(tab, [level, "--game", game, "--db", db], async () => {
    await drawAndMend(tab, facts);
    await playAndCloseShortcut(tab, facts);
    await press(tab, "F2");
    await tab.keyboard.type(NAME);
    await press(tab, "Enter");
    await pressWith(tab, "Control", "s");
    await says(tab, "#toast", "Saved to");
    const [rated] = jsonLines(levelsmith("rate", level, "--format", "jsonl"));
    assert.deepEqual(
      [rated.game, rated.name, rated.replay, rated.difficulty],
      [game, NAME, { wins: true, moves: longer.length }, await difficultyOf(tab)],
    );
    await click(tab, "#store");
    await says(tab, "#toast", "Stored in");
    const [stored] = jsonLines(levelsmith("query", "--db", db, "--format", "jsonl"));
    assert.deepEqual([stored.id, stored.name, stored.difficulty], [rated.id, NAME, rated.difficulty]);

    const [told] = jsonLines(levelsmith("explain", scratch("level", other), "--format", "jsonl"));
    await paste(tab, other);
    await until(async () => (await tilesOf(tab)).length === board.join("").length);
    await compareWithExplain(tab, told, idle);
    await askForEdits(tab, told);
    await fillIn(tab, facts);
    await stopSearches(tab, facts);
  });
});

gameTest(
  "a long search shows how far it has come",
  (tab, { game, large }) =>
    inWorkbench(tab, [scratch("level", levelText(game, large))], async () => {
      await says(tab, "#detail", "positions searched");
      const first = await textOf(tab, "#detail");
      await until(async () => (await textOf(tab, "#detail")) !== first);
    }),
  { games: ["snakebird"] },
);

gameTest(
  "in a narrow window, Save is in sight and the board is large enough to draw on",
  (tab, { game, board }) =>
    inWorkbench(tab, [scratch("level", levelText(game, board))], async () => {
      const boxOf = (selector) => onFirst(tab, selector, (node) => node.getBoundingClientRect().toJSON());
      for (const width of [400, 800]) {
        await tab.setViewport({ width, height: 720 });
        await until(
          async () => (await boxOf("#board")).right <= width && (await boxOf("#board")).width > 300,
        );
        assert.ok((await boxOf("#save")).right <= width);
        assert.equal(await onFirst(tab, "html", (page) => page.scrollWidth - page.clientWidth), 0);
      }
      await tab.setViewport(LAPTOP.viewport);
    }),
  ONE_GAME,
);
