import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gameOf } from "#player/games.js";
import { TURRETS, facingOf } from "#player/games/laser_maze/rules.js";
import { corpus, playouts } from "./support.js";

/** A position in the form that the driver prints. */
function written(board, position) {
  if (board.game === "sokoban") {
    const content = (cell) => (cell === position.player ? "@+" : position.boxes.includes(cell) ? "$*" : " .");
    return board.tiles.replace(/[^#]/g, (tile, cell) => content(cell)[Number(".*+".includes(tile))]);
  }
  if (board.game !== "laser-maze") return position;
  const { robot, phase } = position;
  const tiles = [...board.tiles.replace("S", ".")];
  const turned = tiles.map((tile, cell) =>
    TURRETS.includes(tile) ? TURRETS[facingOf(board, cell, phase)] : tile,
  );
  turned[robot] = "S";
  return turned.join("");
}

/** What a move did, so that a test can tell that its playouts reached each rule. */
function eventsOf(board, before, actor, { outcome, reason, frames }) {
  const events = [outcome, reason];
  if (board.pieces.length === 0 || frames.length === 0) return events;
  if (frames.at(-1).some(({ cells }) => cells.some((cell) => board.tiles[cell] === "~")))
    events.push("in water");
  const count = (pieces, kind) => pieces.filter((piece) => piece.kind === kind).length;
  const others = (pieces) =>
    pieces.filter(({ kind, id }) => kind === "block" || (kind === "bird" && id !== actor));
  if (JSON.stringify(others(before)) !== JSON.stringify(others(frames[0]))) events.push("push");
  for (const kind of ["fruit", "block", "bird"]) {
    if (count(frames.at(-1), kind) < count(before, kind)) events.push(`${kind} gone`);
  }
  frames.slice(1).forEach((pieces, i) => {
    if (pieces.length !== frames[i].length) return;
    pieces.forEach(({ kind, cells }, place) => {
      const shift = cells[0] - frames[i][place].cells[0];
      if (shift !== 0) events.push(shift === board.cols ? `${kind} drops` : `${kind} jumps`);
    });
  });
  return events;
}

/** Strikes what happens off `unseen`. */
function compare({ board, steps }, unseen) {
  const rules = gameOf(board);
  let position = rules.start(board);
  steps.forEach(([actor, direction, outcome, after], index) => {
    const step = rules.play(board, position, { actor, direction });
    if (unseen.size > 0) eventsOf(board, position, actor, step).forEach((event) => unseen.delete(event));
    const isMade = step.outcome === "playing" || step.outcome === "won";
    if (isMade) position = step.frames.at(-1);
    const [ours, theirs] = [
      [step.outcome, isMade ? written(board, position) : null],
      [outcome, after],
    ].map((pair) => JSON.stringify(pair));
    if (ours !== theirs)
      assert.equal(ours, theirs, `move ${index + 1} of ${JSON.stringify({ board, steps })}`);
  });
}

const birdEvents = [
  "fruit gone",
  "bird gone",
  "bird drops",
  "A bird hit the spikes.",
  "A bird fell into the sea.",
];
const eventsByGame = {
  "laser-maze": ["lost"],
  sokoban: ["That box has no room to move."],
  snakebird: [...birdEvents, "Birds cannot push each other."],
  "snakebird-classic": [
    ...birdEvents,
    "push",
    "in water",
    "block gone",
    "bird jumps",
    "block jumps",
    "That cannot be pushed.",
    "The fall never ends.",
  ],
};

for (const [game, events] of Object.entries(eventsByGame)) {
  test(`${game}: the page's rules agree with the engine on random playouts`, () => {
    const unseen = new Set([...events, "won", "refused"]);
    const all = playouts("random", game, "3000");
    assert.equal(all.length, 3000);
    for (const playout of all) compare(playout, unseen);
    assert.deepEqual([...unseen], []);
  });
}

test("the page's rules agree with the engine on the corpus's replays", { skip: !existsSync(corpus) }, () => {
  const all = playouts("replays", path.join(corpus, "snakefall"));
  for (const playout of all) compare(playout, new Set());
  assert.ok(all.filter(({ steps }) => steps.at(-1)?.[2] === "won").length >= 20);
});
