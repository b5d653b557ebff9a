// The workbench's database: browsing, generating, arranging and exporting.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { file, read } from "./browsers.js";
import { jsonLines, levelsmith } from "./support.js";
import { appears, click, countOf, fill, onAll, press, reach, says, until } from "./tabs.js";
import { paste } from "./workbench.js";
import { NAME, ONE_GAME, gameTest, inWorkbench, scratch } from "./workbench_games.js";

const records = (db, ...args) => jsonLines(levelsmith(...args, "--db", db, "--format", "jsonl"));
const idsOf = (tab, list) => onAll(tab, `${list} li`, (all) => all.map((it) => it.dataset.id));
const lists = (tab, list, ids) =>
  until(async () => String(await idsOf(tab, list)) === String(ids), `${list} has ${ids}`);

/** A copy of a database of six levels, which is generated once. */
function database(game) {
  const [original, copy] = [file(`${game}.db`), scratch("db")];
  if (!existsSync(original))
    records(original, "generate", "--game", game, "--count", "6", "--band", "beginner", "--seed", "1");
  copyFileSync(original, copy);
  return copy;
}

const placesOf = (db, pack) => records(db, "pack", "--from", pack).map(({ id, world }) => [id, world]);

async function generate(tab, band, count) {
  await click(tab, "#generate");
  await fill(tab, "#generate-form [name=band]", band);
  await fill(tab, "#generate-form [name=count]", count);
  await click(tab, "#generate-form .primary");
}

async function browse(tab, db, levels) {
  const [kept, rejected] = levels.map(({ id }) => `[data-id="${id}"]`);
  await press(tab, "b");
  await lists(
    tab,
    "#cards",
    levels.map(({ id }) => id),
  );
  const points = new Set(levels.map(({ length, difficulty }) => `${length} ${Math.floor(difficulty)}`));
  assert.equal(await countOf(tab, "#scatter circle, #cards canvas"), points.size + levels.length);
  await click(
    tab,
    `${kept} [data-decision="kept"]`,
    `${rejected} [data-decision="rejected"]`,
    `${kept} .describe`,
  );
  await fill(tab, "#mark-notes", NAME);
  await fill(tab, "#mark-name", "Kept");
  await press(tab, "Enter");
  await says(tab, `${kept} .note`, NAME);
  await appears(tab, `${kept}[data-decision="kept"] + [data-decision="rejected"]`);
  assert.deepEqual(
    records(db, "query", "--kept").map(({ id, name }) => [id, name]),
    [[levels[0].id, "Kept"]],
  );
  await click(tab, "#filters [name=rejected]");
  await lists(tab, "#cards", [levels[1].id]);

  await generate(tab, "beginner", "1");
  await says(tab, "#total", "1 new level");
  const made = records(db, "query").at(-1);
  assert.deepEqual([await idsOf(tab, "#cards"), made.game], [[made.id], levels[0].game]);
}

async function arrange(tab, db, pack) {
  await click(tab, "#to-arrange", "#new-pack");
  await fill(tab, "#pack-form [name=name]", pack);
  await fill(tab, "#pack-form [name=count]", "3");
  await press(tab, "Enter");
  await says(tab, "#pack-size", "3 levels");
  const [a, b, c] = await idsOf(tab, "#worlds");
  await click(tab, `#worlds [data-id="${c}"] .split`);
  await appears(tab, ".world + .world");
  // Firefox cannot be made to drag, so the events are made here. The drop is to the right of the last card.
  await onAll(tab, "#worlds li", ([first, , last]) => {
    const { right, y } = last.getBoundingClientRect();
    const [clientX, clientY] = [right + 50, y + 50];
    const fire = (target, type) =>
      target.dispatchEvent(new DragEvent(type, { clientX, clientY, bubbles: true }));
    [fire(first, "dragstart"), fire(last.parentNode, "dragover"), fire(last.parentNode, "drop")];
  });
  await lists(tab, ".world + .world", [c, a]);
  await fill(tab, ".world + .world .title", NAME);
  await click(tab, `#worlds [data-id="${b}"] [title^="Swap"]`);
  await until(async () => (await idsOf(tab, "#worlds"))[0] !== b);
  const [d] = await idsOf(tab, "#worlds");
  assert.deepEqual(placesOf(db, pack), [
    [d, "World 1"],
    [c, NAME],
    [a, NAME],
  ]);
  assert.equal(await countOf(tab, "#curve rect"), 3);
}

// prettier-ignore
const EXTENSIONS = {
  html: ".html", pdf: ".pdf", json: ".json", jsonl: ".jsonl", csv: ".csv", level: ".txt", contest: ".in",
  snakefall: ".links", xsb: ".xsb", slc: ".slc",
};

/** Each download must be what `pack` writes. The last, which is in the game's own format, is pasted back. */
async function exportAll(tab, db, pack, refused) {
  assert.deepEqual(
    await onAll(tab, "#export-format option", (all) => all.map((it) => it.value)),
    Object.keys(EXTENSIONS),
  );
  const place = await reach(tab, "#export");
  const exportAs = async (format) => {
    await fill(tab, "#export-format", format);
    await tab.mouse.click(...place);
  };
  const folder = scratch("wanted");
  mkdirSync(folder);
  const formats = Object.keys(EXTENSIONS).filter((format) => !refused.includes(format));
  const nameFor = (format) => pack + EXTENSIONS[format];
  levelsmith(
    "pack",
    "--db",
    db,
    "--from",
    pack,
    ...formats.flatMap((it) => ["--out", path.join(folder, nameFor(it))]),
  );
  for (const format of formats) {
    await exportAs(format);
    await until(() => existsSync(file(`downloads/${nameFor(format)}`)), `${format} comes`);
  }
  const undated = (at) => readFileSync(at, "latin1").replace(/CreationDate \(D:\d+/, "");
  for (const name of readdirSync(folder)) {
    const download = file(`downloads/${name}`);
    await until(
      () => existsSync(download) && undated(download) === undated(path.join(folder, name)),
      `${name} is right`,
    );
  }
  await exportAs(refused[0]);
  await says(tab, "#toast.error", "Level 1 of the pack");
  await paste(tab, read(`downloads/${nameFor(formats.at(-1))}`));
  await click(tab, "#entries li:nth-child(2) button");
  await says(tab, "#headline", `in ${records(db, "pack", "--from", pack)[1].length} moves`);
}

gameTest(
  "stored levels are opened, marked, added to, arranged and exported",
  (tab, { game, refused }) => {
    const db = database(game);
    const [levels, pack] = [records(db, "query").reverse(), path.basename(db, ".db")];
    return inWorkbench(tab, [levels[0].id, "--db", db], async () => {
      await says(tab, "#headline", `in ${levels[0].length} moves`);
      await browse(tab, db, levels);
      await arrange(tab, db, pack);
      await exportAll(tab, db, pack, refused);
    });
  },
  { excused: /level 1 of the pack/ },
);

gameTest(
  "a long list comes in pages, and is as it was left until a level is stored",
  (tab, { game }) => {
    const db = scratch("db");
    records(db, "generate", "--game", game, "--count", "26", "--band", "beginner", "--seed", "1");
    const ids = records(db, "query")
      .map(({ id }) => id)
      .reverse();
    return inWorkbench(tab, ["--db", db], async () => {
      await click(tab, "#new-dialog a");
      await lists(tab, "#cards", ids.slice(0, 24));
      await click(tab, "#more-cards", `[data-id="${ids[25]}"] .opener`);
      await appears(tab, "#draw:not([hidden])");
      await click(tab, "#to-browse", `[data-id="${ids[25]}"] [data-decision="kept"]`);
      await appears(tab, 'li[data-decision="kept"]');
      assert.deepEqual(await idsOf(tab, "#cards"), ids);
      await click(tab, "#to-draw", "#save");
      await says(tab, "#toast", "Updated");
      await press(tab, "b");
      await lists(tab, "#cards", ids.slice(0, 24));
    });
  },
  ONE_GAME,
);

gameTest(
  "a pack is gathered in Browse and mended by keyboard, and generating is stopped",
  (tab, { game }) => {
    const db = database(game);
    const ids = records(db, "query", "--sort", "length:desc").map(({ id }) => id);
    const [a, b, c] = ids;
    const of = (id, button) => `#worlds [data-id="${id}"] ${button}`;
    return inWorkbench(tab, ["--game", game, "--db", db], async () => {
      await press(tab, "b");
      await fill(tab, "#sort", "length:desc");
      await lists(tab, "#cards", ids);
      await press(tab, "ArrowDown", "Tab", "Tab", "Tab", "Tab", "Enter", "p", "Enter");
      await says(tab, "#toast", "as level 1");
      await press(tab, "ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter", "ArrowRight", "Enter");
      await says(tab, "#toast", "as level 4");
      await click(tab, `#cards [data-id="${ids[4]}"] .add[aria-pressed="true"]`);
      await until(async () => (await countOf(tab, '.add[aria-pressed="true"]')) === 3);
      await fill(tab, "#filters [name=length]", "many");
      await says(tab, "#filter-problem", "Length: expected");
      await generate(tab, "expert", "1000");
      await says(tab, "#generated", "of 1000");
      await click(tab, "#stop-generating");
      await says(tab, "#toast", "Generated");

      await click(tab, "#to-arrange", of(b, ".split"));
      await lists(tab, ".world + .world", [b, c]);
      await click(tab, of(c, '[title="Move earlier"]'));
      await lists(tab, ".world + .world", [c, b]);
      await press(tab, "Enter");
      await lists(tab, ".world + .world", [b]);
      await click(tab, of(b, ".join"));
      await lists(tab, ".world:only-child", [a, c, b]);
      await click(tab, of(a, '[title^="Take out"]'));
      await lists(tab, "#worlds", [c, b]);
      await press(tab, "Enter");
      await lists(tab, "#worlds", [b]);
      await click(tab, "#undo-pack");
      await lists(tab, "#worlds", [c, b]);
      assert.deepEqual(placesOf(db, "p"), [
        [c, "World 1"],
        [b, "World 1"],
      ]);
    });
  },
  ONE_GAME,
);
