/** @import { Board } from "#player/types.js" */
/** @import { Draft, Level, Session } from "#workbench/types.js" */
import { load, save } from "#player/storage.js";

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
});

/** @type {(level: Level, place?: Draft["place"]) => Draft} */
export const draftOf = (level, place = null) => ({ level, locked: [], saved: level, place });

/** @type {(draft: Draft) => boolean} */
export const isUnsaved = ({ level, saved }) => !isSame(level, saved);

/** The level being drawn, with its history. Each change goes at once to the browser's storage and other tabs. */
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
  #key;

  /**
   * @param {Session} session
   * @param {Draft} fresh Gives way to a stored draft with unsaved changes.
   */
  constructor(session, fresh) {
    this.#session = session;
    this.#key = `levelsmith:draft:${session.subject}`;
    const stored = this.#stored();
    const isCurrent = stored?.place
      ? stored.place.version === fresh.place?.version
      : !session.start && !session.file;
    this.current = stored && (isUnsaved(stored) || isCurrent) ? stored : fresh;
    addEventListener("storage", ({ key }) => {
      const theirs = key === this.#key && this.#stored();
      if (!theirs) return;
      this.#remember("another tab");
      this.isFromElsewhere = true;
      this.#show(theirs);
    });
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
    this.#remember(gesture);
    this.#put(next);
  }

  /**
   * @param {Partial<Level>} changes
   * @param {unknown} [gesture]
   */
  changeLevel(changes, gesture) {
    this.change({ level: { ...this.level, ...changes } }, gesture);
  }

  /**
   * Undo changes the level, but not what is on the disk.
   * @param {Draft} from The draft whose level was saved.
   * @param {Draft["place"]} place
   */
  noteSaved(from, place) {
    /** @type {(draft: Draft) => Draft} */
    const noted = (draft) =>
      isSame([draft.saved, draft.place], [from.saved, from.place])
        ? { ...draft, saved: from.level, place }
        : draft;
    this.past = this.past.map(noted);
    this.future = this.future.map(noted);
    this.#put(noted(this.current));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(this.current);
    this.#gesture = undefined;
    this.#put(next);
  }

  /** @param {unknown} gesture */
  #remember(gesture) {
    if (gesture !== this.#gesture) this.past = [...this.past.slice(-MOST_UNDOS), this.current];
    this.#gesture = gesture;
    this.future = [];
  }

  /** @param {Draft} draft */
  #put(draft) {
    save(this.#key, draft);
    this.isFromElsewhere = false;
    this.#show(draft);
  }

  /** @param {Draft} draft */
  #show(draft) {
    const before = this.current;
    this.current = draft;
    for (const listener of this.#listeners) listener(before);
  }

  #stored() {
    const draft = /** @type {Draft | null} */ (load(this.#key));
    return draft?.saved && this.#session.games.some(({ name }) => name === draft.level?.board?.game)
      ? draft
      : null;
  }
}
