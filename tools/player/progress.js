/** @import { Level, Move, Pack } from "./types.js" */

/** @typedef {"seconds" | "moves" | "attempts" | "undos" | "hints"} Effort */

/**
 * The efforts stop at the first win, so that playing again for par does not blur a playtest. `best` is the
 * fewest moves of a win, or 0; `unfinished` holds the moves of the attempt under way.
 * @typedef {Record<Effort, number> & {best: number, unfinished: Move[]}} LevelRecord
 */

const PLAYER_KEY = "levelsmith:player";

/** @type {(value: unknown) => number} */
const amount = (value) => (typeof value === "number" && value > 0 ? value : 0);

/** @type {(move: Move) => boolean} */
const isMove = (move) => Number.isInteger(move?.actor) && [0, 1, 2, 3].includes(move.direction);

/** What a player has done, kept in the browser. Where storage is refused, it lasts until the page closes. */
export class Progress {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #pack;

  /** @param {Pack} pack */
  constructor(pack) {
    this.#pack = pack;
  }

  /** A random tag that tells one playtester's rows from another's. */
  get player() {
    const known = this.#read(PLAYER_KEY);
    return typeof known === "string" && known ? known : this.#newPlayer();
  }

  /**
   * @param {Level} level
   * @returns {LevelRecord}
   */
  of(level) {
    const saved = Object(this.#read(this.#keyOf(level)));
    return {
      seconds: amount(saved.seconds),
      moves: amount(saved.moves),
      attempts: amount(saved.attempts),
      undos: amount(saved.undos),
      hints: amount(saved.hints),
      best: amount(saved.best),
      unfinished: Array.isArray(saved.unfinished) ? saved.unfinished.filter(isMove) : [],
    };
  }

  /**
   * @param {Level} level
   * @param {Effort} effort
   */
  add(level, effort, more = 1) {
    const record = this.of(level);
    if (!record.best) this.#write(this.#keyOf(level), { ...record, [effort]: record[effort] + more });
  }

  /**
   * @param {Level} level
   * @param {Move[]} moves
   * @param {boolean} won
   */
  saveAttempt(level, moves, won) {
    const record = this.of(level);
    const best = won ? Math.min(record.best || Infinity, moves.length) : record.best;
    this.#write(this.#keyOf(level), { ...record, best, unfinished: won ? [] : moves });
  }

  /** Makes way for the next playtester. */
  reset() {
    for (const level of this.#pack.levels) this.#write(this.#keyOf(level), null);
    this.#newPlayer();
  }

  #newPlayer() {
    const tag = `player-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0")}`;
    this.#write(PLAYER_KEY, tag);
    return tag;
  }

  /** @param {Level} level */
  #keyOf(level) {
    return `levelsmith:${this.#pack.key}:${level.id}`;
  }

  /**
   * @param {string} key
   * @returns {unknown}
   */
  #read(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/**
 * Three stars for par, two for half as many moves again, one for any other win.
 * @type {(level: Level, moves: number) => string}
 */
export const starsFor = ({ par }, moves) => {
  if (moves <= par) return "★★★";
  return moves <= par * 1.5 ? "★★☆" : "★☆☆";
};
