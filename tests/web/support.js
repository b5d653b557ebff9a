import { execFileSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { games } from "#player/games.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const corpus = process.env.LEVELSMITH_CORPUS ?? path.join(root, "../shared/corpus");

export const program = process.env.LEVELSMITH ?? path.join(root, "build/release/bin/levelsmith");
export const iceGame = path.join(root, "tests/web/ice.txt");
const run = (file, args) => execFileSync(file, args, { encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });

export const levelsmith = (...args) => run(program, args);

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What tests/web/driver.cpp prints. */
export const playouts = (...args) => jsonLines(run(path.join(path.dirname(program), "web_driver"), args));

for (const module of [
  "laser_maze/laser-maze",
  "snakebird/snakebird",
  "snakebird/snakebird-classic",
  "sokoban/sokoban",
]) {
  games[path.basename(module)] = (await import(`#player/games/${module}.js`)).default;
}
