/** @import { Draft, Session } from "#workbench/types.js" */
import { load, save } from "#player/storage.js";

/** One for all the drafts of a port, so that histories cannot crowd the drafts out of the storage. */
const HISTORY_KEY = "levelsmith:history";
const MOST_HISTORY_CHARACTERS = 250_000;

/** Differs with each run of the server, and is too little of the token to be of use. */
const RUN = location.search.slice(-6);

/** @type {(drafts: Draft[]) => Draft[]} */
const lastThatFit = (drafts) => {
  let room = MOST_HISTORY_CHARACTERS;
  return drafts.slice(drafts.findLastIndex((draft) => (room -= JSON.stringify(draft).length) < 0) + 1);
};

/** A draft and its history in the browser's storage, which tabs share. */
export class DraftStorage {
  #session;
  #key;
  /** Of what this tab last wrote or read. */
  #revision = NaN;

  /**
   * @param {Session} session
   * @param {() => void} onNews
   */
  constructor(session, onNews) {
    this.#session = session;
    this.#key = `levelsmith:draft:${session.subject}`;
    addEventListener("storage", ({ key }) => key === this.#key && onNews());
  }

  /** @param {Draft} draft */
  keep(draft) {
    this.#revision = Math.random();
    save(this.#key, { ...draft, revision: this.#revision, run: RUN });
  }

  /** Other tabs hear of it with the next `keep`. @param {Draft[]} past @param {Draft[]} future */
  keepHistory(past, future) {
    save(HISTORY_KEY, { key: this.#key, past: lastThatFit(past), future: lastThatFit(future) });
  }

  /** What is kept, unless this tab knows of it. */
  news() {
    const kept = /** @type {Partial<Draft> & {revision?: number, run?: string} | null} */ (load(this.#key));
    // A draft from before there was a history has only a level, its locks, its saved copy and its place.
    const { revision = 0, run, ...parts } = kept ?? {};
    const current = /** @type {Draft} */ ({ opening: 0, ...parts });
    if (revision === this.#revision || !this.#canOpen(current)) return undefined;
    this.#revision = revision;
    const history = /** @type {{key: string, past: Draft[], future: Draft[]} | null} */ (load(HISTORY_KEY));
    const { past = [], future = [] } = history?.key === this.#key ? history : {};
    return { current, past, future, isOfThisRun: run === RUN };
  }

  /** @param {Draft} draft */
  #canOpen({ level, saved }) {
    return saved && this.#session.games.some(({ name }) => name === level?.board?.game);
  }
}
