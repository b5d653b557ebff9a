// The list of levels, the help and the address.

import assert from "node:assert/strict";
import { PHONE, pageTest } from "./browsers.js";
import { CLASSIC, FLOCK, MAZE, TITLE, cardOf, leave, levels, open, play } from "./playing.js";
import { click, isShown, onFirst, press, textOf, textsOf, until } from "./tabs.js";

pageTest("the list comes back as it was left", { page: "grown.html", viewport: PHONE }, async (tab) => {
  const card = '.card[href="#10"]';
  const place = () => tab.evaluate(() => [Math.round(scrollY), document.activeElement.hash]);
  await onFirst(tab, card, (node) => node.scrollIntoView({ block: "end" }));
  const [scroll] = await place();
  assert.ok(scroll > 300);
  for (const goBack of [() => tab.evaluate(() => history.back()), () => press(tab, "Escape")]) {
    await click(tab, card);
    await until(() => isShown(tab, "#play"));
    await goBack();
    await until(async () => (await place()).join() === `${scroll},#10`);
  }
  const isCut = (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight;
  for (const name of await tab.$$(".card strong")) assert.equal(await name.evaluate(isCut), false);
});

pageTest("a half-played level is marked and offered, and stars can be read", {}, async (tab) => {
  await play(tab, CLASSIC);
  await play(tab, FLOCK, ["a"]);
  await play(tab, MAZE, ["d", "d"]);
  assert.equal(await textOf(tab, `${await cardOf(tab, MAZE)}[data-started=true] .score`), "2 moves in");
  assert.equal(
    await textOf(tab, "#continue"),
    `Continue level ${levels.find(({ name }) => name === MAZE).position}`,
  );
  const colours = await onFirst(tab, ".card[data-solved=true]", (card) => [
    getComputedStyle(card).backgroundColor,
    getComputedStyle(card.querySelector(".score")).color,
  ]);
  const [paper, ink] = colours.map((colour) => {
    const [r, g, b] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  assert.ok(Math.max(paper / ink, ink / paper) >= 4.5);
});

pageTest("a level's help speaks of its own game, and closes on Back", {}, async (tab) => {
  for (const name of [MAZE, FLOCK]) {
    await open(tab, name);
    await click(tab, "#level-rules");
    const help = await onFirst(tab, "#rules", (node) => node.innerText);
    assert.deepEqual([/amber/i.test(help), /bird/.test(help)], [name === MAZE, name === FLOCK]);
    await tab.evaluate(() => history.back());
    await until(() => isShown(tab, "#picker"));
    assert.equal(await isShown(tab, "#rules"), false);
  }
});

pageTest("an address without a level gets a word", { page: "pack.html#999" }, async (tab) => {
  assert.equal(await isShown(tab, "#missing"), true);
  assert.equal(await textOf(tab, "#missing"), "There is no level 999: this game has 4 levels.");
  await open(tab, MAZE);
  await leave(tab);
  assert.equal(await isShown(tab, "#missing"), false);
});

pageTest("names stay text", {}, async (tab) => {
  assert.equal(await tab.title(), TITLE);
  assert.deepEqual(
    await textsOf(tab, ".card bdi"),
    levels.map(({ name }) => name),
  );
  await open(tab, MAZE);
  assert.equal(await textOf(tab, "#level-title"), MAZE);
  assert.match(await textOf(tab, "#level-place"), /by <b>"A" & B<\/b>/);
  assert.equal(await tab.$("img, b"), null);
});
