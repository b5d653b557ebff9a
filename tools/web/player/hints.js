/** @import { Board, Move, Position } from "#player/types.js" */
/** @import { Attempt } from "#player/attempt.js" */
import { controlsOf } from "#player/controls.js";
import { gameOf } from "#player/games.js";

/**
 * A move to make, or how many to take back. `fewest` is set when every position passed over is proved lost.
 * @typedef {{move: Move} | {undos: number, fewest: boolean}} Hint
 */
/** @typedef {{position: Position, depth: number, from?: {node: SearchNode, move: Move}}} SearchNode */

/** The moves that one hint may try: few enough for a phone to answer in a second or two. */
const BUDGET = 150_000;
/** The moves spent on a shorter way once one is found, and on each position once the budget is gone. */
const EXTRA_TRIES = 4000;

/** Gives hints. Following them always wins, for each known move leads to a position with fewer moves left. */
export class HintSearch {
  /** @type {Map<string, {move: Move, left: number}>} */
  #known = new Map();
  /** @type {Set<string>} */
  #lost = new Set();
  #board;
  #game;
  #budget;
  #tried = 0;
  #deadline = Infinity;

  /**
   * @param {Board} board
   * @param {Move[]} solution
   */
  constructor(board, solution, budget = BUDGET) {
    this.#board = board;
    this.#game = gameOf(board);
    this.#budget = budget;
    let position = this.#game.start(board);
    solution.forEach((move, done) => {
      this.#known.set(this.#game.keyOf(position), { move, left: solution.length - done });
      position = this.#game.play(board, position, move).frames.at(-1);
    });
  }

  /**
   * Walks back from the present to the first position with a way to win. The start always has one.
   * @param {Attempt} attempt
   * @returns {Hint}
   */
  hint({ positions, state }) {
    this.#tried = 0;
    this.#deadline = performance.now() + (this.#game.hintMs ?? Infinity);
    let fewest = true;
    for (let undos = state === "lost" ? 1 : 0; ; undos++) {
      const position = positions[positions.length - 1 - undos];
      const key = this.#game.keyOf(position);
      if (!this.#known.has(key) && !this.#lost.has(key)) this.#search(position);
      const known = this.#known.get(key);
      if (known) return undos === 0 ? { move: known.move } : { undos, fewest };
      fewest &&= this.#lost.has(key);
    }
  }

  /**
   * Learns the shortest way in reach to a win or a known position; or else, if it can, that there is none.
   * @param {Position} start
   */
  #search(start) {
    /** @type {SearchNode[]} */
    const queue = [{ position: start, depth: 0 }];
    const seen = new Set([this.#game.keyOf(start)]);
    /** @type {{end?: SearchNode, total: number}} */
    let best = { total: Infinity };
    let limit = Math.min(Math.max(this.#budget, this.#tried + EXTRA_TRIES), 2 * this.#budget);
    for (const node of queue) {
      if (performance.now() > this.#deadline) limit = 0;
      if (this.#tried >= limit && !best.end) return;
      if (this.#tried >= limit || node.depth + 1 >= best.total) break;
      for (const { next, won } of this.#successors(node)) {
        const key = this.#game.keyOf(next.position);
        if (!won && (seen.has(key) || this.#lost.has(key))) continue;
        seen.add(key);
        const left = won ? 0 : this.#known.get(key)?.left;
        if (left === undefined) queue.push(next);
        else if (next.depth + left < best.total) best = { end: next, total: next.depth + left };
      }
      if (best.end) limit = Math.min(limit, this.#tried + EXTRA_TRIES);
    }
    if (!best.end) seen.forEach((key) => this.#lost.add(key));
    for (let link = best.end?.from; link; link = link.node.from) {
      const { position, depth } = link.node;
      this.#known.set(this.#game.keyOf(position), { move: link.move, left: best.total - depth });
    }
  }

  /** @param {SearchNode} node */
  *#successors(node) {
    for (const { id } of this.#game.actors(node.position)) {
      for (const direction of controlsOf(this.#board)) {
        const move = { actor: id, direction };
        const { outcome, frames } = this.#game.play(this.#board, node.position, move);
        this.#tried++;
        if (outcome === "lost" || outcome === "refused") continue;
        if (this.#game.isDead?.(this.#board, frames.at(-1))) continue;
        const next = { position: frames.at(-1), depth: node.depth + 1, from: { node, move } };
        yield { next, won: outcome === "won" };
      }
    }
  }
}
