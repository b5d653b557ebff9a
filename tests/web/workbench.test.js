import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { file, newTab, pageTest, read, runPageTests } from "./browsers.js";
import { jsonLines, levelsmith, program, root } from "./support.js";
import { draw, paste, verdictIs, visit, withServer } from "./workbench.js";

const LAPTOP = { page: "", viewport: { width: 1280, height: 720 } };
const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
const NAME = "<img src=x>&amp;";

const textOf = (tab, selector) => tab.$eval(selector, (node) => node.textContent);
const countOf = async (tab, selector) => (await tab.$$(selector)).length;
const says = (tab, selector, text) =>
  tab.waitForFunction(
    (at, wanted) => document.querySelector(at)?.textContent.includes(wanted),
    {},
    selector,
    text,
  );
const press = async (tab, ...keys) => {
  for (const key of keys) await tab.keyboard.press(ARROWS[key] ?? key);
};
const holding = async (tab, modifier, ...keys) => {
  await tab.keyboard.down(modifier);
  await press(tab, ...keys);
  await tab.keyboard.up(modifier);
};

/** Leaves the page first, which would otherwise complain of its server's end. */
const inWorkbench = (tab, args, body, executable) =>
  withServer(
    args,
    async (address) => {
      await visit(tab, address);
      await body(address);
      await tab.goto("about:blank");
    },
    executable,
  );

/** For each game: its player and what else a level needs, its fewest moves, and a longer way. */
// prettier-ignore
const birds = { player: ["bird", [6, 2], [6, 1]], rest: [["exit", [6, 6]]], length: 4, longer: "urrrr" };
// prettier-ignore
const GAMES = {
  snakebird: birds,
  "snakebird-classic": birds,
  "laser-maze": { player: ["start", [6, 2]], rest: [["goal", [6, 6]]], length: 4, longer: "urrrrd" },
  sokoban: { player: ["player", [6, 2]], rest: [["box", [6, 4]], ["goal", [6, 6]]], length: 3, longer: "udrrr", locked: 4 },
};

for (const [game, { player, rest, length, longer, locked = 5 }] of Object.entries(GAMES)) {
  pageTest(`${game}: a level is drawn, played, improved, saved and packed`, LAPTOP, async (tab, browser) => {
    const [level, db] = ["level", "db"].map((type) => `${browser}-${game}.${type}`);
    await inWorkbench(tab, [file(level), "--game", game, "--db", file(db)], async () => {
      await verdictIs(tab, "invalid");
      for (const stroke of [player, ...rest]) await draw(tab, ...stroke);
      await says(tab, "#headline", `Won in ${length} moves`);
      assert.equal(await countOf(tab, "#layer-solution > g"), length);
      assert.ok((await countOf(tab, "#factors li")) > 0);

      await press(tab, "w");
      await says(tab, "#moves", `${length} moves`);
      await press(tab, "l");
      assert.equal(await textOf(tab, "#moves"), `${length - 1} moves`);
      await press(tab, "Escape", "p");
      await tab.waitForSelector('[data-mode="playing"]');
      await press(tab, ...longer, "Enter");
      await tab.waitForSelector('#findings [data-code="shortcut"]');
      assert.ok((await countOf(tab, "#layer-findings .warning")) > 0);

      await tab.type("#level-name", NAME);
      await holding(tab, "Control", "s");
      await says(tab, "#toast", "Saved to");
      const [rated] = jsonLines(levelsmith("rate", file(level), "--format", "jsonl"));
      assert.deepEqual(
        [rated.game, rated.name, rated.replay, rated.difficulty.toFixed(1)],
        [game, NAME, { wins: true, moves: longer.length }, await textOf(tab, "#difficulty")],
      );
      await tab.click("#store");
      await says(tab, "#toast", "Stored in");

      await draw(tab, "lock", [locked, 0], [locked, 7]);
      await tab.click("#tab-ask");
      await tab.click("#ask-harder");
      await says(tab, "#ask-status", "would do");
      const changed = await tab.$$eval("#suggestions .changed", (all) =>
        all.map((it) => Math.round(it.y.baseVal.value)),
      );
      assert.ok(changed.length > 0 && !changed.includes(locked), String(changed));
      await tab.click("#suggestions button");
      await verdictIs(tab, "solved");
      assert.ok(Number(await textOf(tab, "#difficulty")) > rated.difficulty);
      await tab.click("#undo");
      await says(tab, "#difficulty", rated.difficulty.toFixed(1));

      await tab.click("#to-browse");
      await says(tab, "#cards bdi", NAME);
      await tab.click("#generate");
      await tab.select("#generate-game", game);
      await tab.select("#generate-form [name=band]", "beginner");
      await tab.$eval("#generate-form [name=count]", (input) => (input.value = "3"));
      await tab.click("#generate-form .primary");
      await says(tab, "#total", "4 levels");
      assert.ok((await countOf(tab, "#scatter circle")) > 1);

      await tab.click("#to-arrange");
      await tab.click("#new-pack");
      await tab.type("#pack-form [name=name]", game);
      await tab.type("#pack-form [name=count]", "2\n");
      await says(tab, "#pack-size", "2 levels");
      const download = file(`downloads/${game}.html`);
      rmSync(download, { force: true });
      await tab.click("#export");
      while (!existsSync(download) || statSync(download).size === 0) await textOf(tab, "#pack-size");
      levelsmith("pack", "--db", file(db), "--from", game, "--out", file("same.html"));
      assert.ok(readFileSync(download, "utf8") === read("same.html"));
    });
  });
}

pageTest("a game without JavaScript is drawn and played by keyboard alone", LAPTOP, (tab) =>
  inWorkbench(
    tab,
    ["--db", file("ice.db")],
    async () => {
      await press(tab, "4", " ", "5", "r", "r", " ", "2", "r");
      await holding(tab, "Shift", "d", "d");
      await says(tab, "#headline", "Won in 1 move");
      await press(tab, "]", "-");
      await holding(tab, "Control", "r");
      await tab.waitForSelector(`#board[data-tiles^="....#........#...."]`);
      await press(tab, "z", "z");
      await tab.waitForSelector(`#board[data-tiles^="P.F#........#....."]`);
      await press(tab, "p");
      await tab.waitForSelector('[data-mode="playing"]');
      await press(tab, "r");
      assert.equal(await textOf(tab, "#play-message"), "Solved in 1 move.");
    },
    `${program}-ice`,
  ),
);

pageTest(
  "a draft outlasts a reload, a second tab and its server; a changed file is asked about",
  LAPTOP,
  async (tab) => {
    const text = "; two mazes\nname: One\nS..\n..G ; the goal\n\nname: Two\nS.G\n";
    writeFileSync(file("two.level"), text);
    const args = [file("two.level"), "--db", file("none.db")];
    let port;
    await inWorkbench(tab, args, async (address) => {
      port = address.port;
      await draw(tab, "move", [1, 2], [1, 1]);
      await tab.reload();
      await says(tab, "#headline", "Won in 2 moves");
      const other = await newTab(tab.browser());
      await visit(other, address);
      await says(other, "#headline", "Won in 2 moves");
      await draw(other, "wall", [0, 2]);
      await verdictIs(other, "solved");
      await other.close();
      await tab.bringToFront();
      await tab.waitForSelector('#board[data-tiles="S.#.G."]');
    });
    assert.equal(read("two.level"), text);
    await inWorkbench(tab, [...args, "--port", port], async () => {
      appendFileSync(file("two.level"), "; added meanwhile\n");
      await tab.click("#save");
      await tab.waitForSelector("#question[open]");
      await tab.click('#question [value="replace"]');
      await says(tab, "#toast", "Saved to");
    });
    assert.equal(read("two.level"), `${text.replace("S..\n..G", "S.#\n.G.")}; added meanwhile\n`);
    assert.ok(!existsSync(file("none.db")));
  },
);

pageTest("a long search can be stopped, and its answer never shows for another board", LAPTOP, (tab) =>
  inWorkbench(tab, ["--game", "snakebird", "--db", file("none.db")], async () => {
    await paste(tab, readFileSync(path.join(root, "tests/web/large.level"), "utf8"));
    await tab.waitForSelector('#verdict[data-state="searching"]');
    await tab.click("#stop-search");
    await says(tab, "#headline", "Stopped");
    await tab.click("#search-again");
    await tab.waitForSelector('#verdict[data-state="searching"]');
    await paste(tab, "S#G");
    await verdictIs(tab, "unsolvable");
    await tab.click("#tab-ask");
    await tab.click("#ask-solvable");
    await (await tab.waitForSelector("#suggestions button")).click();
    await says(tab, "#headline", "Won in 2 moves");

    await paste(tab, "S.....\n......\n......\n......\n......\n.....G");
    await (await tab.waitForSelector('#question[open] [value="discard"]')).click();
    await says(tab, "#headline", "Won in 10 moves");
    await tab.select("#ask-band", "easy");
    await tab.click("#ask-fill");
    await (await tab.waitForSelector("#suggestions button")).click();
    await says(tab, "#band", "easy");
    assert.ok((await countOf(tab, "#layer-mistakes .heat")) > 0);
    await tab.waitForSelector('#board[data-tiles^="S"][data-tiles$="G"]');

    await paste(tab, "solution: drru\nS.G\n...\n###\n#^#");
    await (await tab.waitForSelector('#question[open] [value="discard"]')).click();
    await tab.waitForSelector("#layer-idle .idle");
    await tab.click("#ask-no-shortcut");
    await (await tab.waitForSelector("#suggestions button")).click();
    await says(tab, "#headline", "Won in 4 moves");
  }),
);

pageTest(
  "levels are marked and filtered, and a pack is put in order and in worlds",
  LAPTOP,
  (tab, browser) => {
    const db = ["--db", file(`${browser}-marks.db`)];
    const records = (...args) => jsonLines(levelsmith(...args, ...db, "--format", "jsonl"));
    const ids = records("generate", "--game", "laser-maze", "--count", "12", "--band", "easy").map(
      ({ id }) => id,
    );
    return inWorkbench(tab, [ids[0], ...db], async () => {
      await verdictIs(tab, "solved");
      await tab.click("#to-browse");
      await says(tab, "#total", "12 levels");
      await tab.click(`[data-id="${ids[0]}"] [data-decision="kept"]`);
      await tab.click(`[data-id="${ids[1]}"] [data-decision="rejected"]`);
      await tab.click(`[data-id="${ids[0]}"] .describe`);
      await tab.type("#mark-notes", NAME);
      await tab.type("#mark-name", "Kept\n");
      await says(tab, `[data-id="${ids[0]}"] .note`, NAME);
      await tab.click("#filters [name=rejected]");
      await says(tab, "#total", "1 level");
      assert.equal(records("query", "--kept")[0].name, "Kept");

      const [a, b, c] = records("pack", "--count", "3", "--name", "three").map(({ id }) => id);
      await tab.click("#to-arrange");
      await says(tab, "#pack-size", "3 levels");
      await tab.click(`#worlds [data-id="${c}"] [title="Start a world here"]`);
      await tab.waitForSelector(".world + .world");
      await tab.$$eval("#worlds li", ([first, , last]) => {
        const fire = (item, type) =>
          item.dispatchEvent(new DragEvent(type, { clientX: 2000, dataTransfer: new DataTransfer() }));
        [fire(first, "dragstart"), fire(last, "dragover"), fire(last, "drop")];
      });
      await tab.waitForSelector(`.world + .world [data-id="${a}"]`);
      await tab.click(`#worlds [data-id="${b}"] [title^="Swap"]`);
      await tab.waitForSelector(`#worlds [data-id="${b}"]`, { hidden: true });
      const places = records("pack", "--from", "three").map(({ id, world }) => [
        [a, b, c].indexOf(id),
        world,
      ]);
      assert.deepEqual(places, [
        [-1, "World 1"],
        [2, "World 2"],
        [0, "World 2"],
      ]);
    });
  },
);

runPageTests();
