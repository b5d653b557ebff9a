import assert from "node:assert/strict";
import { test } from "node:test";
import { Attempt } from "../../tools/player/attempt.js";
import { Guide } from "../../tools/player/guide.js";
import { playouts } from "./support.js";

const movesOf = (steps) => steps.map(([actor, direction]) => ({ actor, direction }));

for (const game of ["laser-maze", "snakebird", "snakebird-classic"]) {
  test(`${game}: hints lead to a win from wherever a player has strayed`, () => {
    const all = playouts("random", game, "400");
    const won = all.filter(({ steps }) => steps.at(-1)[2] === "won");
    const kinds = new Set();
    won.forEach(({ board, steps }, index) => {
      const guide = new Guide(
        board,
        movesOf(steps.filter(([, , outcome]) => ["playing", "won"].includes(outcome))),
      );
      const attempt = new Attempt(board);
      for (const move of movesOf(all[index].steps.slice(0, 12))) attempt.play(move);
      for (let hints = 0; attempt.state !== "won"; hints++) {
        assert.ok(hints < 200, "the hints go in circles");
        const hint = guide.hint(attempt.positions, attempt.state === "lost");
        kinds.add(hint.move ? "move" : "undo");
        if (hint.move) assert.match(attempt.play(hint.move).outcome, /playing|won/);
        else for (let i = 0; i < hint.undos; i++) assert.ok(attempt.undo());
      }
    });
    assert.deepEqual([...kinds].sort(), ["move", "undo"]);
  });
}
