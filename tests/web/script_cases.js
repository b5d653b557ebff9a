// A PuzzleScript game in the page: by its compiled rules, and by its state graph like a game without a module.

import assert from "node:assert/strict";
import { PHONE, file, pageTest } from "./browsers.js";
import { passSeconds } from "./clock.js";
import { editedPage, messageOf, movesOf, pixelsOf, placeOf, stateOf } from "./playing.js";
import { comparePlayouts } from "./script_playouts.js";
import { iceGame, levelsmith, playouts } from "./support.js";
import { click, isShown, press, textOf, until } from "./tabs.js";

levelsmith("pack", iceGame, "--playtest", "--out", file("ice.html"));
const [{ scenes, drawings }] = playouts("graphs", iceGame);
editedPage("ice.html", "graph.html", (pack) => {
  pack.levels.forEach((level, index) => (level.scene = scenes[index]));
  pack.drawings = drawings;
});

for (const [page, means] of [
  ["ice.html", "its rules"],
  ["graph.html", "its state graph"],
]) {
  pageTest(
    `a game from a file is played by ${means}, with its action`,
    { page: `${page}#2` },
    async (tab) => {
      const start = await pixelsOf(tab);
      await press(tab, "ArrowUp", "x");
      assert.equal(await movesOf(tab), 0);
      await press(tab, "ArrowRight", "h");
      assert.equal(await messageOf(tab), "Hint: press action.");
      for (const key of ["x", " ", "Enter"]) {
        await press(tab, key);
        assert.equal(await movesOf(tab), 2, key);
        await press(tab, "z");
      }
      await press(tab, "z");
      assert.equal(await pixelsOf(tab), start);
      await press(tab, "ArrowRight", "x");
      const melted = await pixelsOf(tab);
      assert.notEqual(melted, start);
      await tab.reload();
      await until(async () => (await pixelsOf(tab)) === melted);
      await press(tab, "ArrowRight");
      assert.deepEqual([await stateOf(tab), await textOf(tab, "#stars")], ["won", "★★☆"]);
    },
  );
}

pageTest(
  "a phone has a button and a tap for the action",
  { page: "ice.html#2", viewport: PHONE },
  async (tab) => {
    await click(tab, "#right", "#game-actions button");
    assert.equal(await movesOf(tab), 2);
    await click(tab, "#undo");
    await tab.mouse.click(...(await placeOf(tab, 1, 3)));
    assert.equal(await movesOf(tab), 2);
    await click(tab, "#solution");
    assert.equal(await isShown(tab, "#game-actions"), false);
    await passSeconds(tab, 60);
    assert.match(await messageOf(tab), /whole solution/);
  },
);

pageTest("each turn of an again is a frame", { page: "ice.html" }, async (tab) => {
  const cells = await tab.evaluate(async () => {
    const game = (await import("#player/games/puzzlescript/puzzlescript.js")).default;
    const pack = JSON.parse(document.getElementById("pack").text);
    const scene = { ...pack.levels[0].scene, moduleData: Object.values(pack.games)[0].moduleData };
    const { frames } = game.play(scene, game.start(scene), { actor: 0, direction: 1 });
    return frames.map((frame) => game.actors(frame)[0].cells[0]);
  });
  assert.deepEqual(cells, [1, 2, 3, 3]);
});

pageTest(
  "the page and the engine agree on each feature of the language, and on random rules",
  { page: "ice.html" },
  async (tab) => {
    const games = playouts("features");
    assert.ok(games.length > 100);
    const results = await tab.evaluate(
      `import("#player/games/puzzlescript/puzzlescript.js").then((module) =>
      JSON.parse(${JSON.stringify(JSON.stringify(games))}).map((it) => (${comparePlayouts})(module.default, it)))`,
    );
    assert.deepEqual(
      results.flatMap(({ fault }) => fault ?? []),
      [],
    );
    assert.deepEqual(
      new Set(results.flatMap(({ outcomes }) => outcomes)),
      new Set(["playing", "won", "lost", "refused"]),
    );
  },
);
