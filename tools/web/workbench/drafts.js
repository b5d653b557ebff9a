/** @import { Board } from "#player/types.js" */
/** @import { Draft, Level, Session } from "#workbench/types.js" */
import { DraftStorage } from "#workbench/draft_storage.js";

const MOST_UNDOS = 500;

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(board: Board) => Level} */
export const untitled = (board) => ({
  board,
  name: "",
  author: "",
  notes: "",
  requires: [],
  par: 0,
  solution: [],
  text: "",
});

/** @type {(level: Level, origin?: Partial<Draft>) => Draft} */
export const draftOf = (level, origin = {}) => ({
  opening: Math.random(),
  level,
  locked: [],
  saved: level,
  place: null,
  stored: undefined,
  strays: undefined,
  isSavedNowhere: false,
  from: "",
  ...origin,
});

/** @type {(draft: Draft) => boolean} */
export const isChanged = ({ level, saved }) => !isSame(level, saved);

/** @type {(draft: Draft) => boolean} */
export const isUnsaved = (draft) => isChanged(draft) || Boolean(draft.isSavedNowhere || draft.strays);

/**
 * The level being drawn, with its history. Each change goes at once to the browser's storage and other tabs.
 * A draft that is replaced, for whatever reason, is one Undo away.
 */
export class Drafts {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** Whether the last change was made in another tab. */
  isFromElsewhere = false;
  /** @type {((before: Draft | undefined) => void)[]} */
  #listeners = [];
  /** @type {unknown} */
  #gesture;
  #session;
  #storage;

  /**
   * @param {Session} session
   * @param {Draft} fresh What the command names. It gives way to unsaved work, and on a reload.
   */
  constructor(session, fresh) {
    this.#session = session;
    this.#storage = new DraftStorage(session, () => this.#catchUp());
    this.current = fresh;
    const kept = this.#storage.news();
    if (!kept) return;
    ({ current: this.current, past: this.past, future: this.future } = kept);
    const isNamed = session.start || session.startPlace > 0 || (session.file && !kept.current.place);
    if (isNamed && !kept.isOfThisRun && !isUnsaved(kept.current)) this.refresh(fresh);
  }

  get level() {
    return this.current.level;
  }

  get board() {
    return this.current.level.board;
  }

  get game() {
    return this.#session.games.find(({ name }) => name === this.board.game) ?? this.#session.games[0];
  }

  /** @param {(before: Draft | undefined) => void} listener Is called at once, too. */
  listen(listener) {
    this.#listeners.push(listener);
    listener(undefined);
  }

  /**
   * @param {Partial<Draft>} changes
   * @param {unknown} [gesture] Changes in a row with the same one are undone together.
   */
  change(changes, gesture = {}) {
    const next = { ...this.current, ...changes };
    if (isSame(next, this.current)) return;
    this.#catchUp();
    if (gesture !== this.#gesture) this.#setHistory([...this.past, this.current], []);
    this.#gesture = gesture;
    this.#put(next);
  }

  /**
   * Opens a level that the user has not asked for, which therefore must not cost them what Redo would bring.
   * @param {Draft} draft
   */
  refresh(draft) {
    this.#setHistory([...this.past, ...this.future, this.current], []);
    this.#gesture = undefined;
    this.#put(draft);
  }

  /**
   * @param {Partial<Level>} changes
   * @param {unknown} [gesture]
   */
  changeLevel(changes, gesture) {
    this.change({ level: { ...this.level, ...changes } }, gesture);
  }

  /**
   * Undo changes the level, but not what is on the disk, so all of the history is told of a save.
   * @param {(draft: Draft) => Draft} noted
   */
  noteSaved(noted) {
    this.#catchUp();
    this.#setHistory(this.past.map(noted), this.future.map(noted));
    this.#gesture = undefined;
    this.#put(noted(this.current));
  }

  undo() {
    this.#catchUp();
    this.#travel(this.past.at(-1), this.past.slice(0, -1), [...this.future, this.current]);
  }

  redo() {
    this.#catchUp();
    this.#travel(this.future.at(-1), [...this.past, this.current], this.future.slice(0, -1));
  }

  /** @param {Draft | undefined} next @param {Draft[]} past @param {Draft[]} future */
  #travel(next, past, future) {
    if (!next) return;
    this.#setHistory(past, future);
    this.#gesture = undefined;
    this.#put(next);
  }

  /** @param {Draft[]} past @param {Draft[]} future */
  #setHistory(past, future) {
    this.past = past.slice(-MOST_UNDOS);
    this.future = future;
    this.#storage.keepHistory(this.past, future);
  }

  /** Also before each change, as a tab that the browser had frozen may have missed an event. */
  #catchUp() {
    const theirs = this.#storage.news();
    if (!theirs) return;
    ({ past: this.past, future: this.future } = theirs);
    this.#gesture = undefined;
    this.isFromElsewhere = true;
    this.#show(theirs.current);
  }

  /** @param {Draft} draft */
  #put(draft) {
    this.#storage.keep(draft);
    this.isFromElsewhere = false;
    this.#show(draft);
  }

  /** @param {Draft} draft */
  #show(draft) {
    const before = this.current;
    this.current = draft;
    for (const listener of this.#listeners) listener(before);
  }
}
