// The page as a designer's game: its theme, words, sounds, unlocking and ending.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { file, pageTest, read, urlOf } from "./browsers.js";
import { passSeconds } from "./clock.js";
import { goTo, leave, messageOf, pixelAt, stateOf } from "./playing.js";
import { iceGame, levelsmith } from "./support.js";
import { click, countOf, isShown, onAll, onFirst, press, says, textOf, textsOf, until } from "./tabs.js";

const MARKUP = "</script><b>{{pack}}";
const ART = { floor: "#102030", wall: "#405060", goal: "#708090", box: "#a0b0c0", player: "#d0e0f0" };

mkdirSync(file("art"));
for (const [name, colour] of Object.entries({ ...ART, logo: "red" })) {
  const script = "<script>top.document.title = 'ran'</script>";
  writeFileSync(
    file(`art/${name}.svg`),
    `<svg viewBox="0 0 9 9">${script}<path d="M0 0h9v9H0z" fill="${colour}"/></svg>`,
  );
}
// 80 samples of silence, at 8 kHz.
const WAVE = "524946467400000057415645666d74201000000001000100401f0000401f0000010008006461746150000000";
writeFileSync(file("step.wav"), Buffer.from(WAVE + "80".repeat(80), "hex"));
// Level N is won by N + 1 steps to the right.
for (const number of [1, 2, 3, 4]) {
  const row = `#@${" ".repeat(number)}$.#`;
  const wall = "#".repeat(row.length);
  const text = number === 1 ? `text: Push ${MARKUP}\n` : "";
  writeFileSync(
    file(`${number}.level`),
    `game: sokoban\nname: Secret ${number}\n${text}${wall}\n${row}\n${wall}\n`,
  );
}
writeFileSync(
  file("garden.toml"),
  `title = "Garden"
credits = "Art by ${MARKUP}"
intro = "Welcome ${MARKUP}"
ending = "Goodbye ${MARKUP}"
unlock = 2
pictures = "art"
game = "sokoban"
count = 2
curve = "climb"
colours = { page = "#fed", accent = "#663399" }
sounds = { move = "step.wav", push = 7 }
words = { box = "pot", "a goal" = "an empty bed" }
[[world]]
title = "Porch"
intro = "Dusk ${MARKUP}"
pin = ["1=1.level", "2=2.level"]
[[world]]
title = "Lawn"
intro = "Dawn"
pin = ["1=3.level", "2=4.level"]
`,
);
levelsmith("pack", "--recipe", file("garden.toml"), "--db", file("garden.db"), "--out", file("garden.html"));

const GARDEN = { page: "garden.html" };
const win = (tab, number) => press(tab, ..."d".repeat(number + 1));
const seenOf = (tab) => tab.evaluate(() => document.body.innerText);
const styleOf = (tab, selector, name) =>
  onFirst(tab, selector, (node, key) => getComputedStyle(node)[key], name);

/** Gives a function that takes the lengths, in milliseconds, of the sounds that have been started. */
async function listenTo(tab) {
  await tab.evaluate(() => {
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(Math.round(1000 * this.buffer.duration));
    };
  });
  return () => tab.evaluate(() => window.heard.splice(0));
}

pageTest("a recipe's colours, pictures and words make the page, and stay data", { page: "" }, async (tab) => {
  await tab.goto(urlOf("garden.html"));
  await until(() => isShown(tab, "#picker"));
  assert.deepEqual(
    [await styleOf(tab, "body", "backgroundColor"), await styleOf(tab, "#continue", "backgroundColor")],
    ["rgb(255, 238, 221)", "rgb(102, 51, 153)"],
  );
  assert.equal(await styleOf(tab, "body", "color"), "rgb(28, 32, 41)");
  assert.deepEqual(
    [await tab.title(), await onFirst(tab, "#title img", (logo) => logo.alt)],
    ["Garden", "Garden"],
  );
  assert.equal(await textOf(tab, "#intro"), `Welcome ${MARKUP}`);
  const OURS = /levelsmith|sokoban|playtest|difficulty|beginner|solution|\bbox\b/i;
  assert.doesNotMatch(await seenOf(tab), OURS);
  assert.equal(await countOf(tab, "#export, #curve, .band"), 0);
  await click(tab, "#show-credits");
  assert.deepEqual(await textsOf(tab, "#credits p"), [`Art by ${MARKUP}`, "Made with levelsmith"]);
  await goTo(tab, 1);
  assert.equal(await textOf(tab, "#words"), `Dusk ${MARKUP}\nPush ${MARKUP}`);
  assert.equal(await messageOf(tab), "Push every pot onto an empty bed.");
  const row = await Promise.all([0, 1, 2, 3, 4].map((col) => pixelAt(tab, 1, col)));
  assert.deepEqual(row, [ART.wall, ART.player, ART.floor, ART.box, ART.goal]);
  await click(tab, "#hint", "#level-rules");
  assert.equal(await messageOf(tab), "Hint: move right.");
  assert.doesNotMatch(await seenOf(tab), OURS);
  assert.equal(await countOf(tab, "b"), 0);
});

pageTest("levels unlock a few at a time, up to the ending", { page: "garden.html#3" }, async (tab) => {
  const locks = () => onAll(tab, ".card", (cards) => cards.map((card) => Number(!card.href)).join(""));
  const next = async () => {
    await passSeconds(tab, 1);
    const address = await onFirst(tab, "#next", (link) => link.hash);
    await click(tab, "#next");
    await until(async () => !(await isShown(tab, "#victory")));
    return address;
  };
  await says(tab, "#missing", "Level 3 is locked");
  assert.equal(await locks(), "0011");
  assert.doesNotMatch(await seenOf(tab), /Secret 3|Dawn/);
  await goTo(tab, "ending");
  assert.equal(await isShown(tab, "#ending"), false);
  await goTo(tab, 2);
  await win(tab, 2);
  await leave(tab);
  assert.equal(await locks(), "0001");
  await goTo(tab, 3);
  for (const [number, address] of [
    [3, "#4"],
    [4, "#1"],
    [1, "#ending"],
  ]) {
    await win(tab, number);
    assert.equal(await next(), address);
  }
  assert.equal(await textOf(tab, "#ending-words"), `Goodbye ${MARKUP}`);
  assert.match(await seenOf(tab), /4 levels solved · 12 of 12 stars/);
});

pageTest(
  "sounds play until they are muted, and a win is shared without its secret",
  GARDEN,
  async (tab, browser) => {
    await until(() => isShown(tab, "#picker"));
    const heard = await listenTo(tab);
    await goTo(tab, 1);
    await press(tab, "d");
    // Without a sound device, Firefox decodes nothing.
    if (browser === "chromium")
      assert.deepEqual(await until(() => heard().then((all) => all.length && all)), [10]);
    await press(tab, "d");
    assert.ok((await heard()).includes(160));
    await tab.evaluate(() => {
      navigator.clipboard.writeText = async (text) => void (window.copied = text);
    });
    await passSeconds(tab, 1);
    await click(tab, "#share");
    const line = `Garden · Level 1 · ★★★ 2 moves ${urlOf("garden.html")}`;
    assert.deepEqual([await tab.evaluate(() => window.copied), await textOf(tab, "#shared")], [line, line]);
    await click(tab, "#mute");
    await tab.reload();
    await until(() => isShown(tab, "#play"));
    const heardLater = await listenTo(tab);
    await win(tab, 1);
    assert.deepEqual(await heardLater(), []);
    await press(tab, "m", "z", "d");
    assert.deepEqual(await heardLater(), [160]);
  },
);

writeFileSync(
  file("story.txt"),
  readFileSync(iceGame, "utf8")
    .replace("\n", `\nauthor Ice <b>\nbackground_color #123\ntext_color yellow\n`)
    .replace("SOUNDS", "SOUNDS\nSkater move right 6\nBlock destroy 2\nsfx0 9\nundo 4")
    .replace("RULES", "RULES\n[ > Player | Rock ] -> cancel message Ouch (a <b>Rock)")
    .replace("(melt)", "sfx0")
    .replace("(The block has to go.)", "message Melt IT\nmessage with X")
    .concat("\nmessage The End\n"),
);
levelsmith("pack", file("story.txt"), "--out", file("story.html"));

pageTest(
  "a game from a file brings its title, author, colours, sounds and messages",
  { page: "story.html" },
  async (tab) => {
    assert.deepEqual([await tab.title(), await textOf(tab, "#byline")], ["Thin Ice", "by Ice <b>"]);
    assert.deepEqual(
      [await styleOf(tab, "body", "backgroundColor"), await styleOf(tab, "body", "color")],
      ["rgb(17, 34, 51)", "rgb(247, 226, 107)"],
    );
    const heard = await listenTo(tab);
    await goTo(tab, 2);
    assert.equal(await textOf(tab, "#words"), "Melt IT\nwith X");
    assert.equal(await messageOf(tab), "To win, get the player onto a flag.");
    await press(tab, "w");
    assert.deepEqual([await messageOf(tab), await heard()], ["Ouch (a <b>Rock)", []]);
    for (const [key, lengths] of [
      ["d", [60]],
      ["x", [160, 550]],
      ["z", [140]],
    ]) {
      await press(tab, key);
      assert.deepEqual(await heard(), lengths, key);
    }
    await press(tab, "x", "d");
    assert.equal(await stateOf(tab), "won");
    assert.equal(JSON.parse(/json">(.*)/.exec(read("story.html"))[1]).theme.ending, "The End");
  },
);
