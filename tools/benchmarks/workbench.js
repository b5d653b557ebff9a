// How long the workbench takes to answer, in headless Chromium against the real server.
//
//   node tools/benchmarks/workbench.js [LEVELS A GAME] [A LARGE LEVEL'S FILE]
//
// Times are the page's own, from the press of the pointer to the frame that shows the answer.

import { readFileSync } from "node:fs";
import { file, launch, newTab } from "../../tests/web/browsers.js";
import { levelsmith, root } from "../../tests/web/support.js";
import { paste, placeOf, verdictIs, visit, withServer } from "../../tests/web/workbench.js";

const [count = "10", large = `${root}/tests/web/large.level`] = process.argv.slice(2);
const EDITS_A_LEVEL = 6;

const report = (what, times) => {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]?.toFixed(0);
  console.log(
    `${what.padEnd(42)} n=${times.length}  median ${at(0.5)} ms  95% ${at(0.95)} ms  most ${at(1)} ms`,
  );
};

/** Clicks, and waits for a change to the page after which the selector matches. */
async function timeClick(tab, place, selector) {
  await tab.evaluate((wanted) => {
    window.timed = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`nothing matched ${wanted}`)), 20_000);
      const watch = ({ timeStamp }) => {
        const observer = new MutationObserver((changes) => {
          if (!changes.some(({ target }) => target.matches(wanted))) return;
          observer.disconnect();
          requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        });
        observer.observe(document.body, { subtree: true, attributes: true, childList: true });
      };
      addEventListener("pointerdown", watch, { once: true, capture: true });
    });
  }, selector);
  await tab.mouse.click(...place);
  return tab.evaluate(() => window.timed);
}

async function open(tab, level) {
  await tab.$eval("#board", (board) => delete board.dataset.tiles);
  await paste(tab, level);
  await tab.waitForSelector("#board[data-tiles]");
}

/** Takes the tool that changes a cell of the board to a wall, or a wall to nothing. */
async function aimAt(tab, index) {
  const [tiles, cols] = await tab.evaluate(() => [
    document.getElementById("board").dataset.tiles,
    Number(document.getElementById("cols").value),
  ]);
  const cell = (index * 37) % tiles.length;
  await tab.keyboard.press(tiles[cell] === "#" ? "1" : "2");
  return placeOf(tab, [Math.floor(cell / cols), cell % cols]);
}

const browser = await launch("chromium");
const tab = await newTab(browser);
await tab.setViewport({ width: 1280, height: 720 });
await withServer(["--game", "snakebird", "--db", file("none.db")], async (address) => {
  await visit(tab, address);
  await tab.click("#tab-ask");
  const all = [];
  for (const game of ["laser-maze", "snakebird", "snakebird-classic", "sokoban"]) {
    const levels = levelsmith(
      "generate",
      "--game",
      game,
      "--count",
      count,
      "--db",
      file("made.db"),
      "--format",
      "level",
    );
    const [verdicts, suggestions] = [[], []];
    for (const level of levels.trimEnd().split("\n\n")) {
      await open(tab, level);
      await verdictIs(tab, "solved");
      for (let edit = 0; edit < EDITS_A_LEVEL; edit++) {
        const place = await aimAt(tab, verdicts.length);
        verdicts.push(
          await timeClick(tab, place, '#verdict:not([data-state="checking"], [data-state="searching"])'),
        );
        await tab.keyboard.press("z");
        await verdictIs(tab, "solved");
      }
      const { x, y } = await (await tab.$("#ask-harder")).boundingBox();
      suggestions.push(
        await timeClick(
          tab,
          [x + 9, y + 9],
          "#suggestions:not(:empty), #asking[hidden]:not(:has(progress:indeterminate))",
        ),
      );
    }
    report(`${game}: verdict and rating`, verdicts);
    report(`${game}: first suggestion`, suggestions);
    all.push(...verdicts);
  }
  report("all games: verdict and rating", all);

  await open(tab, readFileSync(large, "utf8"));
  const pictures = [];
  for (let edit = 0; edit < 20; edit++) {
    await tab.waitForSelector('#verdict[data-state="searching"]');
    pictures.push(await timeClick(tab, await aimAt(tab, edit), "#board"));
    await tab.keyboard.press("z");
  }
  report("a stroke's picture, during a long search", pictures);
  await tab.close();
});
await browser.close();
