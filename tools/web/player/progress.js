/** @import { Level, Move, Pack } from "#player/types.js" */
import { dayAt, streakOf, today } from "#player/dates.js";
import { load, save, storedKeys } from "#player/storage.js";

/** @typedef {"seconds" | "moves" | "attempts" | "undos" | "hints"} Effort */
/** @typedef {typeof UNPLAYED} LevelRecord */

/** The efforts stop at the first win, so that playing again for par does not blur a playtest. */
const UNPLAYED = {
  seconds: 0,
  moves: 0,
  attempts: 0,
  undos: 0,
  hints: 0,
  /** The fewest moves of a win. */
  best: 0,
  stars: 0,
  /** @type {Move[]} */
  unfinished: [],
  /** @type {Move[][]} The attempts that undo can bring back, the latest last. */
  restarted: [],
  playedAt: 0,
  /** @type {string[]} What the hints since the last win were about. */
  hinted: [],
  player: "",
};

/** The tag for the next pack to be started. */
const TAG_KEY = "levelsmith:tester";
/** The first release had one tag for all packs, and put a hash of a pack's boards before a level's id. */
const OLD_TAG_KEY = "levelsmith:player";
const OLD_RECORD_KEY = /^levelsmith:[0-9a-f]{16}:(.+)$/;

/** @type {(move: Move) => boolean} */
const isMove = (move) => Number.isInteger(move?.actor) && Number.isInteger(move.direction);

const newTag = () => {
  const tag = `player-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0")}`;
  save(TAG_KEY, tag);
  return tag;
};

/** The first release's records by level id. Of several for one level, a win counts first and then effort. */
const oldRecords = () => {
  const player = load(OLD_TAG_KEY);
  const records = storedKeys().flatMap((key) => {
    const id = OLD_RECORD_KEY.exec(key)?.[1];
    return id && load(key) ? [{ ...Object(load(key)), id, player }] : [];
  });
  records.sort((a, b) => Math.sign(a.best) - Math.sign(b.best) || b.best - a.best || a.moves - b.moves);
  return new Map(records.map((record) => [record.id, record]));
};

/** What a player has done in a pack. Nothing is cached, so that tabs never write over each other's news. */
export class Progress {
  #pack;
  #old = oldRecords();

  /** @param {Pack} pack */
  constructor(pack) {
    this.#pack = pack;
  }

  /** A random tag that tells one playtester's rows from another's. A pack keeps the one it was started with. */
  get player() {
    const own = this.#pack.levels.map((level) => this.of(level).player).find(Boolean);
    return own ?? String(load(TAG_KEY) ?? load(OLD_TAG_KEY) ?? newTag());
  }

  /** @param {Level} level */
  keyOf(level) {
    return `levelsmith:progress:${this.#identity}:${level.id}`;
  }

  /** A pack with neither a name nor a title is told from others only by where it is published. */
  get #identity() {
    return this.#pack.identity || location.pathname.replace(/index\.html$/, "");
  }

  /** It is kept apart from the levels, as next month's page will not have this month's. */
  get #streakKey() {
    return `levelsmith:streak:${this.#identity}`;
  }

  /** Of a daily pack. */
  get streak() {
    const { levels } = this.#pack;
    const won = levels.flatMap((level) => {
      const { best, playedAt } = this.of(level);
      return best && dayAt(playedAt) === level.date ? [level.date] : [];
    });
    const { day = "", length = 0 } = Object(load(this.#streakKey));
    const dates = levels.flatMap(({ date }) => date ?? []);
    return streakOf(dates, new Set(won), { day, length: Number(length) || 0 });
  }

  /**
   * @param {Level} level
   * @param {number} moves
   * @param {number} stars
   */
  noteWin(level, moves, stars) {
    const record = this.of(level);
    this.update(level, {
      best: Math.min(record.best || Infinity, moves),
      stars: Math.max(record.stars, stars),
      hinted: [],
      restarted: [],
    });
    if (level.date === today()) save(this.#streakKey, { day: level.date, length: this.streak });
  }

  /**
   * @param {Level} level
   * @returns {LevelRecord}
   */
  of(level) {
    // The second release kept it under the title, which an upgraded pack has as its identity.
    const { identity, title } = this.#pack;
    const released = () =>
      load(`levelsmith:pack:${identity}:${level.id}`) ?? load(`levelsmith:pack:${title}:${level.id}`);
    const saved = Object(load(this.keyOf(level)) ?? released() ?? this.#old.get(level.id));
    const sound = Object.entries(UNPLAYED)
      .filter(([field, blank]) => saved[field]?.constructor === blank.constructor)
      .map(([field]) => [field, saved[field]]);
    const record = { ...UNPLAYED, ...Object.fromEntries(sound) };
    record.stars ||= record.best && starsFor(level, record.best, 0);
    /** @type {(moves: Move[]) => Move[]} */
    const soundMoves = (moves) => [moves].flat().filter(isMove);
    return {
      ...record,
      unfinished: soundMoves(record.unfinished),
      restarted: record.restarted.map(soundMoves),
    };
  }

  /**
   * @param {Level} level
   * @param {Partial<LevelRecord>} changes
   */
  update(level, changes) {
    const record = this.of(level);
    save(this.keyOf(level), { ...record, ...changes, player: record.player || this.player });
  }

  /**
   * @param {Level} level
   * @param {Effort} effort
   */
  add(level, effort, more = 1) {
    const record = this.of(level);
    if (more > 0 && !record.best) this.update(level, { [effort]: record[effort] + more });
  }

  /** Makes way for the next playtester. Empty records, unlike missing ones, hide the earlier releases'. */
  reset() {
    for (const level of this.#pack.levels) save(this.keyOf(level), {});
    save(this.#streakKey, {});
    newTag();
  }
}

/**
 * Three for par, two for half as many moves again, else one. A hinted move bars three, and a majority two.
 * @type {(level: Level, moves: number, hintedMoves: number) => number}
 */
export const starsFor = ({ par }, moves, hintedMoves) => {
  if (moves > par * 1.5 || hintedMoves > moves / 2) return 1;
  return moves > par || hintedMoves > 0 ? 2 : 3;
};

/** @type {(stars: number) => string} */
export const starsText = (stars) => "".padEnd(Math.min(stars, 3), "★").padEnd(3, "☆");
