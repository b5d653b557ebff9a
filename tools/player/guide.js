/** @import { Board, Move, Position } from "./types.js" */
import { DIRECTIONS, actorsOf, keyOf } from "./grid.js";
import { rulesOf } from "./rules.js";

/** @typedef {{move: Move} | {undos: number, hopeless: boolean}} Hint */
/** @typedef {{position: Position, depth: number, from?: {node: SearchNode, move: Move}}} SearchNode */

/** Small enough for a phone to answer at once. */
const SEARCH_LIMIT = 3000;

/** Gives hints. Following them always wins, for each known move leads to a position with fewer moves left. */
export class Guide {
  /** @type {Map<string, {move: Move, left: number}>} */
  #known = new Map();
  #board;

  /**
   * @param {Board} board
   * @param {Move[]} solution
   */
  constructor(board, solution) {
    this.#board = board;
    let position = rulesOf(board).start(board);
    solution.forEach((move, done) => {
      this.#known.set(keyOf(position), { move, left: solution.length - done });
      position = rulesOf(board).play(board, position, move).frames.at(-1) ?? position;
    });
  }

  /**
   * The next move of a way to win, or else how far to go back to find one.
   * @param {Position[]} positions From the start to the present.
   * @param {boolean} lost
   * @returns {Hint}
   */
  hint(positions, lost) {
    if (lost) return { undos: 1, hopeless: true };
    const present = positions[positions.length - 1];
    const searchedAll = this.#known.has(keyOf(present)) || this.#search(present);
    const known = this.#known.get(keyOf(present));
    if (known) return { move: known.move };
    const lastKnown = positions.findLastIndex((position) => this.#known.has(keyOf(position)));
    return { undos: positions.length - 1 - lastKnown, hopeless: searchedAll };
  }

  /**
   * Learns the shortest way in reach to a win or a known position. Returns whether no position was left unseen.
   * @param {Position} start
   */
  #search(start) {
    /** @type {SearchNode[]} */
    const queue = [{ position: start, depth: 0 }];
    const seen = new Set([keyOf(start)]);
    /** @type {{end?: SearchNode, total: number}} */
    let best = { total: Infinity };
    for (const node of queue) {
      if (node.depth + 1 >= best.total || seen.size > SEARCH_LIMIT) break;
      for (const { next, won } of this.#successors(node)) {
        const key = keyOf(next.position);
        if (seen.has(key)) continue;
        seen.add(key);
        const left = won ? 0 : this.#known.get(key)?.left;
        if (left === undefined) queue.push(next);
        else if (next.depth + left < best.total) best = { end: next, total: next.depth + left };
      }
    }
    for (let link = best.end?.from; link; link = link.node.from) {
      this.#known.set(keyOf(link.node.position), { move: link.move, left: best.total - link.node.depth });
    }
    return seen.size <= SEARCH_LIMIT;
  }

  /** @param {SearchNode} node */
  *#successors(node) {
    for (const { id } of actorsOf(node.position)) {
      for (const direction of DIRECTIONS) {
        const move = { actor: id, direction };
        const { outcome, frames } = rulesOf(this.#board).play(this.#board, node.position, move);
        if (outcome === "lost" || outcome === "refused") continue;
        const next = { position: frames[frames.length - 1], depth: node.depth + 1, from: { node, move } };
        yield { next, won: outcome === "won" };
      }
    }
  }
}
