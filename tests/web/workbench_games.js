// What the workbench's tests need of each game.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { file, pageTest, urlOf } from "./browsers.js";
import { root } from "./support.js";
import { visit, withServer } from "./workbench.js";

/**
 * `strokes`, on the blank board, make a level of `length` moves that ends at [6, 6]. `longer` wins it too, and
 * a `wall` at [6, 3] leaves no shorter way. `board` has tags, mistakes, and an `idle` cell. `large` is too large
 * to be searched before a test stops it. A pack cannot be exported in the `refused` formats.
 */
// prettier-ignore
const birds = {
  wall: "ground", strokes: [["bird", [6, 2], [6, 1]], ["exit", [6, 6]]], length: 4, longer: "urrrr",
  board: ["|.......", "........", "........", "........", "....@...", ">>R....X", "###.|.##"], idle: [0, 0],
  large: readFileSync(path.join(root, "tests/web/large.level"), "utf8").split("\n").slice(2),
};
// prettier-ignore
const GAMES = {
  "laser-maze": {
    wall: "wall", strokes: [["start", [6, 2]], ["goal", [6, 6]]], length: 4, longer: "urrrrd",
    board: ["S....#^", ".#...##", "..>....", "......G"], idle: [0, 6],
    // The largest maze that can be drawn is searched in a moment.
    large: undefined,
    refused: ["snakefall", "xsb", "slc"],
  },
  snakebird: { ...birds, refused: ["xsb", "slc"] },
  "snakebird-classic": { ...birds, refused: ["contest", "xsb", "slc"] },
  sokoban: {
    wall: "wall", strokes: [["player", [6, 2]], ["box", [6, 5]], ["goal", [6, 6]]], length: 3, longer: "urrdr",
    board: ["########", "#@ # .##", "#  # .##", "# $ $ ##", "# ##  ##", "#     ##", "########", "## #####", "########"], idle: [7, 2],
    large: ["################", "#@             #", "#  $  $  $  $  #", "#              #", "#  $  $  $     #",
            "#              #", "########### ## #", "#....          #", "#...           #", "################"],
    refused: ["contest", "snakefall"],
  },
};

export const LAPTOP = { page: "", viewport: { width: 1280, height: 720 } };
/** Shows as markup wherever a name is not kept as text. */
export const NAME = "<img src=x>&amp;";

export const levelText = (game, rows, ...keys) => [`game: ${game}`, ...keys, ...rows, ""].join("\n");

let files = 0;
/** The path of a new file, which is written if there is a text. */
export function scratch(extension, text) {
  const made = file(`${++files}.${extension}`);
  if (text) writeFileSync(made, text);
  return made;
}

/** Leaves the page before the server ends, of which it would complain. */
export const inWorkbench = (tab, args, body, executable) =>
  withServer(
    [...args, "--threads", "1", ...(args.includes("--db") ? [] : ["--db", scratch("db")])],
    async (address) => {
      await visit(tab, address);
      // The page takes its seeds from the clock.
      await tab.evaluate(() => void (Date.now = () => 7));
      await body(address);
      await tab.goto(urlOf(""));
    },
    executable,
  );

/**
 * `body` gets a tab, and the game's name with its row of the table. Each page costs as much as thirty clicks, so a
 * test does much in one.
 */
export function gameTest(title, body, { games = Object.keys(GAMES), ...options } = {}) {
  for (const game of games)
    pageTest(`${game}: ${title}`, { ...LAPTOP, ...options }, (tab) => body(tab, { game, ...GAMES[game] }));
}

/** For the finer points of what works alike in every game. */
export const ONE_GAME = { games: ["laser-maze"] };
