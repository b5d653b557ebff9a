// The tutorial's game, which has no JavaScript.

import assert from "node:assert/strict";
import { file, pageTest, read } from "./browsers.js";
import { messageOf, pixelsOf, stateOf } from "./playing.js";
import { jsonLines, levelsmithIce } from "./support.js";
import { ARROWS, isShown, press, until } from "./tabs.js";
import { writeFileSync } from "node:fs";

writeFileSync(file("ice.level"), "P...#.\n......\n.O.F..\n\nP...#\n.....\nO...F\n...#.\n");
levelsmithIce("import", file("ice.level"), "--db", file("ice.db"));
levelsmithIce(
  "pack",
  "--db",
  file("ice.db"),
  "--count",
  "2",
  "--out",
  file("ice.html"),
  "--out",
  file("ice.jsonl"),
);

pageTest(
  "a game without a module is played and won from its state graph",
  { page: "ice.html" },
  async (tab) => {
    for (const [index, { solution }] of jsonLines(read("ice.jsonl")).entries()) {
      await tab.evaluate((place) => (location.hash = place), String(index + 1));
      await until(async () => (await isShown(tab, "#play")) && (await stateOf(tab)) === "playing");
      const start = await pixelsOf(tab);
      await press(tab, "ArrowUp");
      assert.equal(await messageOf(tab), "There is no room to slide.");
      await press(tab, "h");
      assert.match(await messageOf(tab), /^Hint: move (right|down)/);
      await press(tab, ...[...solution].map((letter) => ARROWS[letter]));
      assert.equal(await stateOf(tab), "won");
      assert.notEqual(await pixelsOf(tab), start);
    }
  },
);
