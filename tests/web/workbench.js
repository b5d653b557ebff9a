// Starts `levelsmith edit`, and does in its page what a designer does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { program } from "./support.js";
import { appears, click, onFirst, until } from "./tabs.js";

/** Runs `body` with the server's address, and then kills the server. */
export async function withServer(args, body, executable = program) {
  const server = spawn(executable, ["edit", "--no-open", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  try {
    const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    return await body(new URL(address));
  } finally {
    server.kill("SIGKILL");
    await ended;
  }
}

export const verdictIs = (tab, state) => appears(tab, `#verdict[data-state="${state}"][data-settled="true"]`);

export const tilesOf = (tab) => onFirst(tab, "#board", (board) => board.dataset.tiles);
export const tilesAre = (tab, tiles) => until(async () => (await tilesOf(tab)) === tiles, tiles);

export async function visit(tab, address) {
  await tab.goto(address.href);
  await appears(tab, "#board[data-tiles]");
}

/** Where the middle of a cell is in the window. */
export const placeOf = (tab, [row, col]) =>
  onFirst(
    tab,
    "#overlay",
    (overlay, x, y) => {
      const [box, view] = [overlay.getBoundingClientRect(), overlay.viewBox.baseVal];
      const unit = box.width / view.width;
      return [box.x + (x - view.x) * unit, box.y + (y - view.y) * unit].map(Math.round);
    },
    col + 0.5,
    row + 0.5,
  );

/** Takes a tool, and drags it over the cells. */
export async function draw(tab, tool, ...cells) {
  await click(tab, `[data-tool="${tool}"], [id="tool-${tool}"]`);
  const [first, ...rest] = await Promise.all(cells.map((cell) => placeOf(tab, cell)));
  if (rest.length === 0) return tab.mouse.click(...first);
  await tab.mouse.move(...first);
  await tab.mouse.down();
  for (const place of rest) await tab.mouse.move(...place);
  await tab.mouse.up();
}

export const paste = (tab, text) =>
  tab.evaluate((pasted) => {
    const clipboardData = { getData: () => pasted };
    document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, text);
