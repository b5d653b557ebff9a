// Arrange, where it meets recipes, dailies, the command line and Save.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { file } from "./browsers.js";
import { jsonLines, levelsmith } from "./support.js";
import { appears, click, countOf, fill, onAll, onFirst, says, until } from "./tabs.js";
import { draw } from "./workbench.js";
import { NAME, ONE_GAME, gameTest, inWorkbench, scratch } from "./workbench_games.js";

const pack = (db, ...args) => jsonLines(levelsmith("pack", "--db", db, "--format", "jsonl", ...args));
const idsIn = (db, name) => pack(db, "--from", name).map(({ id }) => id);
const shownIds = (tab) => onAll(tab, "#worlds li", (all) => all.map((it) => it.dataset.id));
const shows = (tab, ids) =>
  until(async () => String(await shownIds(tab)) === String(ids), `Arrange has ${ids}`);
const of = (id, button) => `#worlds [data-id="${id}"] ${button}`;
const [EARLIER, LATER, SWAP, REMOVE, OPEN] = ["Move earlier", "Move later", "Swap", "Take out", "Open"].map(
  (title) => `[title^="${title}"]`,
);

function mazes(count) {
  const [original, copy] = [file(`mazes-${count}.db`), scratch("db")];
  const options = `--game laser-maze --size 6x6 --method random --no-polish --min-distance 0 --count ${count}`;
  if (!existsSync(original)) levelsmith("generate", ...options.split(" "), "--db", original);
  copyFileSync(original, copy);
  return copy;
}

function recipeFolder() {
  const folder = scratch("game");
  mkdirSync(folder);
  const worlds = ["A", "B", "C"].map((title) => `[[world]]\ntitle = "${title}"\n`);
  writeFileSync(path.join(folder, "game.toml"), `game = "laser-maze"\ncount = 3\n${worlds.join("")}`);
  return (name) => path.join(folder, name);
}

const arranging = (tab, db, body) =>
  inWorkbench(tab, ["--game", "laser-maze", "--db", db], async () => {
    await click(tab, "#to-arrange");
    await body();
  });

gameTest(
  "an arranged game is the same when rebuilt, and from its lock file alone",
  (tab) => {
    const [db, here, far] = [mazes(40), recipeFolder(), recipeFolder()];
    const [a1, a2, a3, b1, b2, b3, c1, c2, c3] = pack(db, "--recipe", here("game.toml")).map(({ id }) => id);
    return arranging(tab, db, async () => {
      await click(tab, of(a3, LATER));
      await appears(tab, `.world:nth-child(2) li:first-child[data-id="${a3}"]`);
      await click(tab, of(b2, ".split"));
      await appears(tab, ".world:nth-child(4)");
      await click(tab, of(c1, ".join"));
      await appears(tab, ".world:nth-child(3):last-child");
      await fill(tab, ".world .title", "");
      await until(() => onFirst(tab, ".world .title", ({ value }) => value === "World 1"));
      await fill(tab, ".world:nth-child(2) .title", NAME);
      await click(tab, of(c2, REMOVE));
      await shows(tab, [a1, a2, a3, b1, b2, b3, c1, c3]);
      await click(tab, of(a1, SWAP));
      await until(async () => (await shownIds(tab))[0] !== a1);
      await click(tab, "#rename-pack");
      await fill(tab, "#new-name", "night");
      await fill(tab, "#new-heading", "Night Shift");
      await click(tab, "#rename-dialog .primary");
      await says(tab, "#pack", "night");
      await click(tab, "#to-browse", '#cards .add[aria-pressed="false"]');
      await says(tab, "#toast", "as level 9");
      await click(tab, "#to-arrange");
      await until(async () => (await shownIds(tab)).length === 9);

      const built = (...args) => JSON.parse(levelsmith("pack", "--format", "json", ...args));
      const arranged = built("--db", db, "--from", "night");
      const worlds = ["World 1", "World 1", NAME, NAME, ...Array(5).fill("World 2")];
      assert.deepEqual(
        [arranged.title, arranged.levels.map(({ id, world }) => [id, world])],
        ["Night Shift", (await shownIds(tab)).map((id, index) => [id, worlds[index]])],
      );
      assert.deepEqual(built("--db", db, "--recipe", here("game.toml")), arranged);
      copyFileSync(here("game.lock"), far("game.lock"));
      assert.deepEqual(built("--db", far("levels.db"), "--recipe", far("game.toml")), arranged);
    });
  },
  ONE_GAME,
);

gameTest(
  "an edit or its undoing changes only its own place, and a day keeps its date",
  (tab) => {
    const db = mazes(40);
    const days = () => pack(db, "--from", "daily").map(({ id, date }) => [id, date]);
    pack(db, "--daily", "2027-01-04..2027-01-07");
    const week = days();
    const [a, b, ...rest] = pack(db, "--count", "6", "--name", "p").map(({ id }) => id);
    return arranging(tab, db, async () => {
      await click(tab, of(week[1][0], REMOVE));
      await says(tab, "#pack-size", "3 levels");
      assert.deepEqual(days(), week.toSpliced(1, 1));
      await click(tab, "#undo-pack");
      await says(tab, "#pack-size", "4 levels");
      assert.deepEqual(days(), week);

      await fill(tab, "#pack", "p");
      await shows(tab, [a, b, ...rest]);
      await tab.reload();
      await shows(tab, [a, b, ...rest]);
      await click(tab, of(b, EARLIER));
      await shows(tab, [b, a, ...rest]);
      rest[2] = pack(db, "--from", "p", "--swap", "5")[4].id;
      levelsmith("mark", "--db", db, "--reject", rest[3]);
      await click(tab, "#to-browse", "#to-arrange");
      await says(tab, of(rest[3], ".facts"), "Rejected");
      await click(tab, "#undo-pack");
      await shows(tab, [a, b, ...rest]);
      await click(tab, of(b, SWAP));
      await until(async () => (await shownIds(tab))[1] !== b);
      assert.deepEqual((await shownIds(tab)).toSpliced(1, 1), [a, ...rest]);

      await click(tab, "#new-pack");
      await fill(tab, "#pack-form [name=name]", "many");
      await fill(tab, "#pack-form [name=count]", "50");
      await click(tab, "#pack-form .primary");
      await says(tab, "#toast", "of the 50 levels");
    });
  },
  ONE_GAME,
);

gameTest(
  "a saved board is offered to its pack, and a pack that is too large shows no other's cards",
  (tab) => {
    const db = mazes(501);
    const [{ id }] = pack(db, scratch("level", "S...\n....\n...G\n"), "--name", "a");
    pack(db, "--count", "501", "--name", "large");
    return arranging(tab, db, async () => {
      await click(tab, of(id, OPEN));
      await appears(tab, "#draw:not([hidden])");
      await draw(tab, "wall", [1, 1]);
      await click(tab, "#save", "#question [value=put]");
      await says(tab, "#toast", "is the new board");
      assert.deepEqual(pack(db, "--from", "a")[0].board, ["S...", ".#..", "...G"]);

      await click(tab, "#to-arrange");
      await shows(tab, idsIn(db, "a"));
      await fill(tab, "#pack", "large");
      await says(tab, "#pack-problem", "up to 500");
      assert.equal(await countOf(tab, "#worlds li"), 0);
      await click(tab, "#delete-pack", "#question [value=delete]");
      await shows(tab, idsIn(db, "a"));
      assert.doesNotMatch(levelsmith("pack", "--db", db, "--list"), /large/);
    });
  },
  ONE_GAME,
);
