import assert from "node:assert/strict";
import { test } from "node:test";
import { Attempt } from "#player/attempt.js";
import { HintSearch } from "#player/hints.js";
import { gameOf } from "#player/games.js";
import { playouts } from "./support.js";

const movesOf = (steps) => steps.map(([actor, direction]) => ({ actor, direction }));

function canWin(board, start) {
  const game = gameOf(board);
  const reached = new Map([[game.keyOf(start), start]]);
  for (const position of reached.values()) {
    for (const { id } of game.actors(position)) {
      for (const direction of [0, 1, 2, 3]) {
        const { outcome, frames } = game.play(board, position, { actor: id, direction });
        if (outcome === "won") return true;
        if (outcome === "playing") reached.set(game.keyOf(frames.at(-1)), frames.at(-1));
      }
    }
  }
  return false;
}

for (const game of ["laser-maze", "snakebird", "snakebird-classic", "sokoban"]) {
  test(`${game}: hints lead to a win from wherever a player has strayed`, () => {
    const all = playouts("random", game, "400");
    const won = all.filter(({ steps }) => steps.at(-1)[2] === "won");
    const kinds = new Set();
    won.forEach(({ board, steps }, index) => {
      const search = new HintSearch(
        board,
        movesOf(steps.filter(([, , outcome]) => ["playing", "won"].includes(outcome))),
      );
      const attempt = new Attempt(board);
      for (const move of movesOf(all[index].steps.slice(0, 12))) attempt.play(move);
      for (let hints = 0; attempt.state !== "won"; hints++) {
        assert.ok(hints < 200, "the hints go in circles");
        const hint = search.hint(attempt);
        kinds.add(hint.move ? "move" : "undo");
        if (hint.move) assert.match(attempt.play(hint.move).outcome, /playing|won/);
        else for (let i = 0; i < hint.undos; i++) assert.ok(attempt.undo());
      }
    });
    assert.deepEqual([...kinds].sort(), ["move", "undo"]);
  });

  test(`${game}: a count of undos is the true one, or does not claim to be`, () => {
    const all = playouts("random", game, "400");
    const kinds = new Set();
    all.forEach(({ board, steps }, index) => {
      if (steps.at(-1)[2] !== "won") return;
      const solution = movesOf(steps.filter(([, , outcome]) => ["playing", "won"].includes(outcome)));
      const attempt = new Attempt(board);
      for (const move of movesOf(all[index ^ 1].steps)) attempt.play(move);
      if (attempt.state === "won") return;
      const alive = attempt.positions.slice(0, attempt.state === "lost" ? -1 : undefined);
      const truth = attempt.moves.length - alive.findLastIndex((position) => canWin(board, position));
      const { undos = 0, fewest = true } = new HintSearch(board, solution).hint(attempt);
      assert.deepEqual([undos, fewest], [truth, true]);
      const hasty = new HintSearch(board, solution, 2).hint(attempt);
      if (hasty.move) return assert.equal(truth, 0);
      assert.ok(hasty.fewest ? hasty.undos === truth : hasty.undos >= truth);
      kinds.add(hasty.undos === truth ? "exact" : "too high");
    });
    assert.deepEqual([...kinds].sort(), ["exact", "too high"]);
  });
}
