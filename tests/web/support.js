import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const corpus = process.env.LEVELSMITH_CORPUS ?? path.join(root, "../shared/corpus");

const program = process.env.LEVELSMITH ?? path.join(root, "build/release/bin/levelsmith");
const run = (file, args) => execFileSync(file, args, { encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });

export const levelsmith = (...args) => run(program, args);

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What tests/web/driver.cpp prints. */
export const playouts = (...args) => jsonLines(run(path.join(path.dirname(program), "web_driver"), args));

export function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM");
  return found;
}
